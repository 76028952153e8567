// The figures of the ships' Worth column: rough at once, and then the fair prices of the command line.

import { computed, signal } from "@preact/signals";
import type { Answer, Problem, Project } from "rust";

import { WorkerClient } from "../engine/workerClient";
import type { RunOptions, WorkerPool } from "../engine/workerPool";
import { gameId } from "./history";
import { mapOptions } from "./mapOptions";
import { failureOf } from "./notices";
import { isViewCurrent, view } from "./view";

interface Prices {
  /** The value of `inputKey` that the prices were computed for. */
  key: string;
  gameId: string;
  isFirm: boolean;
  /** The answer is absent if the ships cannot be priced, and then `problem` says why. */
  answer?: Answer;
  problem?: Problem;
}

/** The worker caches its fights, so an edit costs only the fights of the ships that it touches. */
const coordinator = new WorkerClient();
const latest = signal<Prices | null>(null);

/** The money for each side, as it was typed on the map. A blank means the default budget of `value`. */
const budget = computed(() => mapOptions.value.budget?.[0]?.trim() ?? "");

/** A cache key of all that the prices depend on. */
const inputKey = computed(() =>
  view.value?.hash && view.value.has_worth
    ? JSON.stringify([gameId.value, view.value.hash, view.value.roster, budget.value])
    : null,
);

/** The prices to show. They may be stale, but are never of another game. */
export const shown = computed(() =>
  latest.value?.gameId === gameId.value && view.value?.has_worth !== false ? latest.value : null,
);

export const state = computed(() => {
  if (!isViewCurrent.value || shown.value?.key !== inputKey.value) return "stale";
  return shown.value.isFirm ? "firm" : "rough";
});

/** Prices the ships of `work`, unless their prices are firm already. It rejects only if it is aborted. */
export async function update(pool: WorkerPool, work: Project, options: RunOptions): Promise<void> {
  const [key, id, values] = [inputKey.peek(), gameId.peek(), { budget: [budget.peek()] }];
  if (key === null) return;
  for (const isFirm of [false, true]) {
    const known = latest.peek();
    if (known?.key === key && (known.isFirm || !isFirm)) continue;
    const asked = { command: "value", values, for_board: true, is_rough: !isFirm };
    const query = { work, asked, uploads: [] };
    const result = await pool.ask(coordinator, query, options).catch(failureOf);
    options.signal?.throwIfAborted();
    latest.value =
      "done" in result
        ? { key, gameId: id, isFirm, answer: result.done }
        : { key, gameId: id, isFirm: true, problem: result.problems[0] };
  }
}
