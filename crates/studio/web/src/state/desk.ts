// Edits to the open game, and how the engine sees it.

import { batch, computed, effect, signal } from "@preact/signals";
import type { Edit, Start, View, Work } from "rust";

import { Hand } from "../engine/hand";
import { commit, gameId, work } from "./history";
import { notice, problemOf } from "./notices";

/** It does only quick things, so that typing never waits for duels. */
export const desk = new Hand();
export const start = signal<Start>({ games: [], questions: [] });
export const section = signal("ships");

const seen = signal<{ work: Work; id: string; section: string; view: View } | null>(null);
const waiting = signal<{ edit: Edit; run: unknown }[]>([]);

/** It may be an edit or two behind, but is never of another game. */
export const view = computed(() => (seen.value?.id === gameId.value ? seen.value.view : null));
export const isSettled = computed(
  () => waiting.value.length === 0 && seen.value?.work === work.value,
);

function broken(error: unknown): View {
  const none = { hash: null, kept_hash: null, grid: null, dearest: null };
  return {
    ...none,
    roster: [],
    warnings: [],
    sections: [],
    offers: {},
    problems: [problemOf(error)],
  };
}

/** Looks at the game whenever it changes, and passes over versions that came while it was looking. */
export function keepLooking(): void {
  const isLooking = signal(false);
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

async function makeEdits(): Promise<void> {
  for (let next = waiting.peek()[0]; next; next = waiting.peek()[0]) {
    const [before, id] = [work.peek(), gameId.peek()];
    const edited = await desk
      .call("edit", [before, next.edit])
      .catch((error: unknown) => ({ problems: [problemOf(error)] }));
    // The game may have changed meanwhile, and then the edit is made again, to that.
    if (before !== work.peek() && id === gameId.peek()) continue;
    const { run } = next;
    batch(() => {
      if (id !== gameId.peek()) waiting.value = [];
      else if ("done" in edited) commit({ ...before, text: edited.done }, run);
      else notice.value = { title: "That was not changed.", problems: edited.problems };
      waiting.value = waiting.peek().slice(1);
    });
  }
}

/** Edits with one `run` are the keystrokes in one cell, of which only the latest matters. */
export function edit(edit: Edit, run?: unknown): void {
  const others = waiting
    .peek()
    .filter((other, at) => at === 0 || run === undefined || other.run !== run);
  waiting.value = [...others, { edit, run }];
  if (others.length === 0) void makeEdits();
}

/** Resolves once every edit so far is made and seen. */
export function settled(): Promise<void> {
  return new Promise((resolve) => {
    const stop = effect(() => {
      if (isSettled.value)
        queueMicrotask(() => {
          stop();
          resolve();
        });
    });
  });
}
