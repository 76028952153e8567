// The first screen's figures: rough at once, then firm, with what moved since the kept version.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Answer, Board, Move, Problem, Work } from "rust";

import { Fighters } from "../engine/fighters";
import { Hand } from "../engine/hand";
import { isSettled, view } from "./desk";
import { gameId, work } from "./history";
import { problemOf } from "./notices";
import { options } from "./options";
import * as worth from "./worth";

/** Enough for ±2 points, and then as many as the command line's `matrix` fights. */
const [ROUGH, FIRM] = ["2500", "100000"];
/** If that takes longer than a moment, so few are fought beside it. */
const [SKETCH, MOMENT_MS] = ["100", 400];

export interface Figures {
  of: string;
  game: string;
  board: Board;
  answer: Answer;
  isFirm: boolean;
  /** Absent until the kept version has been fought too. */
  moves?: Move[];
  changes?: string[];
  /** Whether a ship has another price than in the kept version. */
  isRepriced?: boolean;
}

// Apart from those of questions, so that an edit never waits behind a long search.
const [driver, fighters] = [new Hand(), new Fighters()];
const figures = signal<Figures | null>(null);
let running = new AbortController();

export const problems = signal<Problem[]>([]);
/** What is being done, and how much of it is. */
export const progress = signal<{ stage: string; done: number } | null>(null);

/** A blank budget follows the dearest side, so that every side can be bought. With money, the sides
 * play as they do when ships are priced, unless other tactics are chosen. */
export const setUp = computed(() => {
  const { budget = [], tactics = [] } = options.value;
  return {
    ...options.value,
    budget: budget.map((money) => money.trim() || (view.value?.dearest ?? "1")),
    tactics: budget.length > 0 && !tactics[0] ? ["win"] : tactics,
  };
});

const values = computed(() => {
  const named = (options.value.sides ?? []).filter((side) => side.trim() !== "");
  return { ...setUp.value, sides: named.length > 0 ? named : (view.value?.shortlist ?? []) };
});

/** All that the figures depend on. A comment is no part of it. */
const subject = computed(() => {
  const seen = view.value;
  return seen?.hash
    ? JSON.stringify([
        gameId.value,
        seen.hash,
        seen.kept_hash,
        seen.roster,
        values.value,
        options.value,
      ])
    : null;
});

export const shown = computed(() => (figures.value?.game === gameId.value ? figures.value : null));
export const isCurrent = computed(() => isSettled.value && shown.value?.of === subject.value);

async function fight(
  of: string,
  work: Work,
  isEdited: boolean,
  signal: AbortSignal,
): Promise<void> {
  const [game, fields] = [gameId.peek(), values.peek()];
  const begin = (stage?: string) => {
    const report = ({ done }: { done: number }) => {
      if (stage && !signal.aborted) progress.value = { stage, done };
    };
    report({ done: 0 });
    return report;
  };
  const ask = async (command: string, duels: string, stage?: string) => {
    const report = begin(stage);
    const asked = { command, values: { ...fields, duels: [duels] }, for_board: true };
    const told = await fighters.ask(driver, { work, asked, signal, progress: report });
    signal.throwIfAborted();
    return told;
  };
  const matrix = async (duels: string, stage?: string) => {
    const told = await ask("matrix", duels, stage);
    const earlier = figures.peek()?.of === of ? figures.peek() : null;
    if ("problems" in told) problems.value = told.problems;
    else if (told.done.board && !(earlier && duels === SKETCH)) {
      figures.value = {
        ...earlier,
        of,
        game,
        board: told.done.board,
        answer: told.done,
        isFirm: duels === FIRM,
      };
    }
    return "done" in told;
  };
  const diff = async (duels: string) => {
    const told = isEdited
      ? await ask("diff", duels, "Comparing with the kept version")
      : { problems: [] };
    const now = figures.peek();
    if (!now) return;
    const why =
      "problems" in told
        ? told.problems
            .slice(0, 1)
            .map(({ message }) => `The kept version cannot be compared: ${message}.`)
        : [];
    figures.value =
      "done" in told
        ? {
            ...now,
            moves: told.done.moves,
            isRepriced: told.done.is_repriced,
            changes: duels === FIRM ? told.done.findings : undefined,
          }
        : { ...now, moves: [], changes: why };
  };
  // The prices wait only for the map's first figures, and the map's last ones wait for the prices.
  let pricing: Promise<void> | undefined;
  const price = () => (pricing ??= worth.price(fighters, work, signal, begin("Pricing the ships")));
  const sketch = setTimeout(
    () =>
      void matrix(SKETCH)
        .then(price)
        .catch(() => undefined),
    MOMENT_MS,
  );
  const isDrawn = await matrix(ROUGH, "Fighting").finally(() => clearTimeout(sketch));
  await Promise.all([isDrawn && diff(ROUGH), price()]);
  if (!isDrawn) return;
  await matrix(FIRM, "Firming up");
  await diff(FIRM);
}

export function stop(): void {
  running.abort();
  progress.value = null;
}

export function refight(): void {
  stop();
  const [of, seen, { signal }] = [subject.peek(), view.peek(), (running = new AbortController())];
  problems.value = [];
  if (of === null) return;
  const isEdited = seen?.hash !== seen?.kept_hash;
  void fight(of, work.peek(), isEdited, signal)
    .catch((error: unknown) => {
      if (!signal.aborted) problems.value = [problemOf(error)];
    })
    .finally(() => {
      if (!signal.aborted) progress.value = null;
    });
}

export function keepFighting(): void {
  let fought: string | null = null;
  effect(() => {
    // Until it is settled, the view is of another text than the work's.
    if (!isSettled.value || subject.value === fought) return;
    fought = subject.value;
    untracked(refight);
  });
  gameId.subscribe(() => (options.value = {}));
}
