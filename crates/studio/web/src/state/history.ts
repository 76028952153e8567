// The open game, its undo and redo, and its place on the shelf.

import { batch, computed, signal } from "@preact/signals";
import type { Work } from "rust";

import { gameIn } from "./copy";
import { forgetNotice, notice } from "./notices";
import * as shelf from "./shelf";

const MOST_STEPS = 500;
const NO_WORK: Work = { name: "", text: "", kept: "", beside: {} };

const copy = gameIn(document);
const page = copy?.id ?? "studio";
const open = signal(fresh(NO_WORK));
/** Changes that follow one another with the same run are one step. */
let latestRun: unknown;

export const work = computed(() => open.value.work);
export const gameId = computed(() => open.value.id);
export const canUndo = computed(() => open.value.past.length > 0);
export const canRedo = computed(() => open.value.future.length > 0);
/** It rises whenever the game changes by other means than an edit. */
export const leaps = signal(0);

function fresh(work: Work, id = shelf.newId()): shelf.Stored {
  return { format: 1, id, work, past: [], future: [], savedAt: 0, stamp: "" };
}

function store(change: Partial<shelf.Stored>): void {
  const game = { ...open.peek(), ...change };
  const stored = shelf.read(game.id);
  forgetNotice();
  if (stored && stored.stamp !== game.stamp) {
    game.id = shelf.newId();
    notice.value = {
      title: "This game was changed elsewhere too, so both versions are now under Games.",
      lasts: true,
    };
  }
  open.value = { ...game, savedAt: Date.now(), stamp: shelf.newId() };
  shelf.write(open.peek());
  shelf.tab.write(page, game.id);
}

function leap(move: () => void): void {
  latestRun = undefined;
  forgetNotice();
  batch(() => {
    move();
    leaps.value++;
  });
}

export function commit(next: Work, run?: unknown): void {
  const { work, past } = open.peek();
  if (JSON.stringify(next) === JSON.stringify(work)) return;
  const continues = run !== undefined && run === latestRun;
  // A run that comes back to where it began, as it does after Esc, leaves no step.
  const isBack = continues && next === past.at(-1);
  latestRun = isBack ? undefined : run;
  const steps = continues ? past : [...past, work].slice(-MOST_STEPS);
  store({ work: next, past: isBack ? past.slice(0, -1) : steps, future: [] });
}

export function undo(): void {
  const { work, past, future } = open.peek();
  const last = past.at(-1);
  if (last) leap(() => store({ work: last, past: past.slice(0, -1), future: [...future, work] }));
}

export function redo(): void {
  const { work, past, future } = open.peek();
  const next = future.at(-1);
  if (next) leap(() => store({ work: next, past: [...past, work], future: future.slice(0, -1) }));
}

export function resume(game: shelf.Stored): void {
  leap(() => (open.value = game));
  shelf.tab.write(page, game.id);
}

export function startWith(work: Work): void {
  leap(() => store(fresh(work)));
}

/** Takes up what another tab has done to this game, as one step to undo. */
function follow(): void {
  const game = open.peek();
  const stored = shelf.read(game.id);
  if (!stored && game.stamp !== "") store({});
  if (!stored || stored.stamp === game.stamp) return;
  leap(
    () =>
      (open.value = { ...stored, past: [...game.past, game.work].slice(-MOST_STEPS), future: [] }),
  );
}

/** Opens this tab's game, or else the page's own, or else the latest. */
export function restore(stock: Work): void {
  shelf.checkStorage();
  const own = copy && (shelf.read(copy.id) ?? fresh(copy.work, copy.id));
  resume(shelf.read(shelf.tab.read(page) ?? "") ?? own ?? shelf.all()[0] ?? fresh(stock));
  addEventListener("storage", follow);
  addEventListener("beforeunload", (event) => {
    if (Object.keys(shelf.unstored.peek()).length > 0) event.preventDefault();
  });
}
