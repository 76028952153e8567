// The figures of the win-rate map: rough at once, then firm, with what moved since the kept version.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Answer, WinRateMap, RateChange, Problem, Project } from "rust";

import { WorkerClient } from "../engine/workerClient";
import { WorkerPool } from "../engine/workerPool";
import { gameId, work } from "./history";
import { mapOptions } from "./mapOptions";
import { problemOf } from "./notices";
import { isViewCurrent, view } from "./view";
import * as worth from "./worth";

/** Rough figures are within ±2 points, and firm ones take as many duels as the command line's `matrix`. */
const [ROUGH_DUELS, FIRM_DUELS] = ["2500", "100000"];
/** If the rough figures take longer than this delay, a preview is fought beside them. */
const [PREVIEW_DELAY_MS, PREVIEW_DUELS] = [400, "100"];

export interface WinRates {
  /** The value of `inputKey` that the figures were computed for. */
  key: string;
  gameId: string;
  matrix: WinRateMap;
  answer: Answer;
  isFirm: boolean;
  /** The pairings that differ from the kept version's. It is absent until that has been fought too. */
  moves?: RateChange[];
  /** The findings of the comparison with the kept version. It is absent until that is firm. */
  changes?: string[];
  /** Whether a ship has another price than in the kept version. */
  isRepriced?: boolean;
}

// Questions have other workers, so that an edit never waits behind a long search.
const [coordinator, pool] = [new WorkerClient(), new WorkerPool()];
const latest = signal<WinRates | null>(null);
let controller = new AbortController();

export const problems = signal<Problem[]>([]);
export const progress = signal<{ stage: string; done: number } | null>(null);

/**
 * The map's options with their defaults. A blank budget is the price of the dearest side, so that every
 * side can be bought. With a budget, the sides play to win, as they do when ships are priced.
 */
export const effectiveOptions = computed(() => {
  const { budget = [], tactics = [] } = mapOptions.value;
  return {
    ...mapOptions.value,
    budget: budget.map((money) => money.trim() || (view.value?.highest_price ?? "1")),
    tactics: budget.length > 0 && !tactics[0] ? ["win"] : tactics,
  };
});

const formValues = computed(() => {
  const chosen = (mapOptions.value.sides ?? []).filter((side) => side.trim() !== "");
  const sides = chosen.length > 0 ? chosen : (view.value?.shortlist ?? []);
  return { ...effectiveOptions.value, sides };
});

/** A cache key of all that the figures depend on. Editing a comment in the game does not change it. */
const inputKey = computed(() => {
  if (!view.value?.hash) return null;
  const { hash, kept_hash, roster } = view.value;
  const options = [formValues.value, mapOptions.value];
  return JSON.stringify([gameId.value, hash, kept_hash, roster, options]);
});

/** The figures to show. They may be stale, but are never of another game. */
export const shown = computed(() => (latest.value?.gameId === gameId.value ? latest.value : null));
/** The shown figures, or `null` if they are stale. */
export const current = computed(() =>
  isViewCurrent.value && shown.value?.key === inputKey.value ? shown.value : null,
);

async function compute(key: string, work: Project, signal: AbortSignal): Promise<void> {
  const [id, values] = [gameId.peek(), formValues.peek()];
  const isEdited = view.peek()?.hash !== view.peek()?.kept_hash;
  /** Shows that a stage has begun, and gives the options with which to run it. */
  const beginStage = (stage?: string) => {
    const onProgress = ({ done }: { done: number }) => {
      if (stage && !signal.aborted) progress.value = { stage, done };
    };
    onProgress({ done: 0 });
    return { signal, onProgress };
  };
  const ask = async (command: string, duels: string, stage?: string) => {
    const asked = { command, values: { ...values, duels: [duels] }, for_board: true };
    const result = await pool.ask(coordinator, { work, asked, uploads: [] }, beginStage(stage));
    signal.throwIfAborted();
    return result;
  };
  /** Updates the map's figures, and resolves to whether there are any. */
  const runMatrix = async (duels: string, stage?: string) => {
    const result = await ask("matrix", duels, stage);
    if ("problems" in result) {
      problems.value = result.problems;
      return false;
    }
    const [answer, matrix] = [result.done, result.done.board];
    const earlier = latest.peek()?.key === key ? latest.peek() : null;
    if (matrix && !(earlier && duels === PREVIEW_DUELS))
      latest.value = { ...earlier, key, gameId: id, matrix, answer, isFirm: duels === FIRM_DUELS };
    return true;
  };
  const runDiff = async (duels: string) => {
    const result = isEdited
      ? await ask("diff", duels, "Comparing with the kept version")
      : { problems: [] };
    const rates = latest.peek();
    if (!rates) return;
    if ("done" in result) {
      const { moves, is_repriced: isRepriced, findings } = result.done;
      const changes = duels === FIRM_DUELS ? findings : undefined;
      latest.value = { ...rates, moves, isRepriced, changes };
    } else {
      const [first] = result.problems;
      const changes = first ? [`The kept version cannot be compared: ${first.message}.`] : [];
      latest.value = { ...rates, moves: [], changes };
    }
  };
  // The prices wait only for the map's first figures, and the map's firm figures wait for the prices.
  let pricing: Promise<void> | undefined;
  const price = () => (pricing ??= worth.update(pool, work, beginStage("Pricing the ships")));
  const preview = () => runMatrix(PREVIEW_DUELS).then(price);
  const timer = setTimeout(() => void preview().catch(() => undefined), PREVIEW_DELAY_MS);
  const hasFigures = await runMatrix(ROUGH_DUELS, "Fighting").finally(() => clearTimeout(timer));
  await Promise.all([hasFigures && runDiff(ROUGH_DUELS), price()]);
  if (!hasFigures) return;
  await runMatrix(FIRM_DUELS, "Firming up");
  await runDiff(FIRM_DUELS);
}

export function stop(): void {
  controller.abort();
  progress.value = null;
}

export function restart(): void {
  stop();
  const [key, { signal }] = [inputKey.peek(), (controller = new AbortController())];
  problems.value = [];
  if (key === null) return;
  void compute(key, work.peek(), signal)
    .catch((error: unknown) => {
      if (!signal.aborted) problems.value = [problemOf(error)];
    })
    .finally(() => {
      if (!signal.aborted) progress.value = null;
    });
}

export function keepWinRatesCurrent(): void {
  let lastKey: string | null = null;
  effect(() => {
    // The key comes from the view, so it describes an older text until the view is current.
    if (!isViewCurrent.value || inputKey.value === lastKey) return;
    lastKey = inputKey.value;
    untracked(restart);
  });
  gameId.subscribe(() => (mapOptions.value = {}));
}
