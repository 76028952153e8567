// Edits to the open game, and how the engine sees it.

import { batch, computed, effect, signal } from "@preact/signals";
import type { Edit, Problem, Start, View, Work } from "rust";

import { Hand } from "../engine/hand";
import { commit, gameId, work } from "./history";
import { notice, problemOf } from "./notices";

/** It does only quick things, so that typing never waits for duels. */
export const desk = new Hand();
export const start = signal<Start>({ version: "", games: [], examples: [], questions: [] });
export const section = signal("ships");

/** The keystrokes in one cell. Each is applied to the game as it was before the first, so that what is
 * half typed costs nothing. */
export interface Run {
  from?: Work;
  to?: Work;
  refusal?: Problem[];
}

const seen = signal<{ work: Work; id: string; section: string; view: View } | null>(null);
const waiting = signal<{ edit: Edit; run?: Run }[]>([]);

/** It may be an edit or two behind, but is never of another game. */
export const view = computed(() => (seen.value?.id === gameId.value ? seen.value.view : null));
export const isSettled = computed(
  () => waiting.value.length === 0 && seen.value?.work === work.value,
);

function broken(error: unknown): View {
  const none = { hash: null, kept_hash: null, grid: null, dearest: null, shortlist: null };
  return {
    ...none,
    has_worth: null,
    roster: [],
    left_out: [],
    warnings: [],
    sections: [],
    offers: {},
    problems: [problemOf(error)],
  };
}

/** Looks at the game whenever it changes, and passes over versions that came while it was looking. */
export function keepLooking(): void {
  const isLooking = signal(false);
  gameId.subscribe(() => (section.value = "ships"));
  effect(() => {
    const now = { work: work.value, id: gameId.value, section: section.value };
    const last = seen.value;
    if (
      isLooking.value ||
      (last?.work === now.work && last.section === now.section && last.id === now.id)
    )
      return;
    isLooking.value = true;
    void desk
      .call("view", [now.work, now.section])
      .catch(broken)
      .then((view) =>
        batch(() => {
          [seen.value, isLooking.value] = [{ ...now, view }, false];
        }),
      );
  });
}

export function refuse(problems: Problem[]): void {
  notice.value = { title: "That was not changed.", problems };
}

async function makeEdits(): Promise<void> {
  for (let next = waiting.peek()[0]; next; next = waiting.peek()[0]) {
    const [before, id, { run }] = [work.peek(), gameId.peek(), next];
    const from = (run?.to === before && run.from) || before;
    const edited = await desk
      .call("edit", [from, next.edit])
      .catch((error: unknown) => ({ problems: [problemOf(error)] }));
    // A new name is no change of balance, so the kept version gets it too.
    const renamed =
      next.edit.is === "rename" &&
      (await desk.call("edit", [{ ...from, text: from.kept }, next.edit]).catch(() => null));
    const kept = renamed && "done" in renamed ? renamed.done : from.kept;
    // The game may have changed meanwhile, and then the edit is made again, to that.
    if (before !== work.peek() && id === gameId.peek()) continue;
    batch(() => {
      waiting.value = id === gameId.peek() ? waiting.peek().slice(1) : [];
      if (id !== gameId.peek()) return;
      commit("done" in edited ? { ...from, text: edited.done, kept } : from, run);
      const refusal = "problems" in edited ? edited.problems : undefined;
      if (run) Object.assign(run, { from, to: work.peek(), refusal });
      else if (refusal) refuse(refusal);
    });
  }
}

export function edit(edit: Edit, run?: Run): void {
  const others = waiting
    .peek()
    .filter((other, at) => at === 0 || run === undefined || other.run !== run);
  waiting.value = [...others, { edit, run }];
  if (others.length === 0) void makeEdits();
}

function when(holds: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    const stop = effect(() => {
      if (holds())
        queueMicrotask(() => {
          stop();
          resolve();
        });
    });
  });
}

/** Resolves once every edit so far is made. */
export const settled = () => when(() => waiting.value.length === 0);
/** The same, once they are in the view too. */
export const inView = () => when(() => isSettled.value);
