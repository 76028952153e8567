// The Worth column of the ships: rough at once, and then the fair prices of the command line.

import { computed, signal } from "@preact/signals";
import type { Problem, Work, Worth } from "rust";

import type { Fighters } from "../engine/fighters";
import { Hand } from "../engine/hand";
import { isSettled, view } from "./desk";
import { gameId } from "./history";
import { problemOf } from "./notices";
import { options } from "./options";

interface Figures {
  /** The `subject` that they are of. */
  of: string;
  game: string;
  isFirm: boolean;
  /** It is absent if the ships cannot be priced, and then `problem` says why. */
  worth?: Worth;
  problem?: Problem;
  /** Every proposed price, as an edit to apply. */
  proposal?: string;
}

/** It remembers its fights, so an edit costs only those of the ships that it touches. */
const driver = new Hand();
const figures = signal<Figures | null>(null);

/** The money for each side, as it was typed on the map. With none, the prices take their usual budget. */
const budget = computed(() => options.value.budget?.[0]?.trim() ?? "");

/** All that the figures depend on. */
const subject = computed(() => {
  const seen = view.value;
  return seen?.hash && seen.has_worth
    ? JSON.stringify([gameId.value, seen.hash, seen.roster, budget.value])
    : null;
});

export const shown = computed(() =>
  figures.value?.game === gameId.value && view.value?.has_worth !== false ? figures.value : null,
);

export const state = computed(() => {
  if (!isSettled.value || shown.value?.of !== subject.value) return "stale";
  return shown.value.isFirm ? "firm" : "rough";
});

/** Prices the ships of `work`, unless their figures are firm already. It fails only if it is stopped. */
export async function price(
  fighters: Fighters,
  work: Work,
  signal: AbortSignal,
  progress: (progress: { done: number }) => void,
): Promise<void> {
  const [of, game, values] = [subject.peek(), gameId.peek(), { budget: [budget.peek()] }];
  if (of === null) return;
  for (const isFirm of [false, true]) {
    const known = figures.peek();
    if (known?.of === of && (known.isFirm || !isFirm)) continue;
    const asked = { command: "value", values, for_board: true, is_rough: !isFirm };
    const told = await fighters
      .ask(driver, { work, asked, signal, progress })
      .catch((error: unknown) => ({ problems: [problemOf(error)] }));
    signal.throwIfAborted();
    figures.value =
      "done" in told
        ? {
            of,
            game,
            isFirm,
            worth: told.done.worth ?? undefined,
            proposal: told.done.proposal ?? undefined,
          }
        : { of, game, isFirm: true, problem: told.problems[0] };
  }
}
