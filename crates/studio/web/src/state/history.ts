// The open game, its undo and redo, and its place on the shelf.

import { batch, computed, signal } from "@preact/signals";
import type { Work } from "rust";

import { type Copy, gameIn } from "./copy";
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
export const savedStatus = computed(() => fileStatus(open.value));
/** Whether this page is a saved copy, and its game has been changed from the one in its file. */
export const differsFromPage = computed(
  () => copy !== undefined && isFromPage(open.value) && work.value.text !== copy.work.text,
);
/** It rises whenever the game changes by other means than an edit. */
export const leaps = signal(0);

function fresh(work: Work): shelf.Stored {
  return { format: 1, id: shelf.newId(), work, past: [], future: [], savedAt: 0, stamp: "" };
}

/** Says whether a game could be had again from a file, if the browser cleared its storage. */
export function fileStatus({ work, inFile }: shelf.Stored): string {
  if (!inFile) return "Not saved as a file";
  return inFile.text === work.text ? "Saved as a file" : "Changed since it was saved";
}

/** Earlier versions stored a saved copy's game under the copy's own id. */
function isFromPage(game: shelf.Stored): boolean {
  return (game.copy ?? game.id) === copy?.id;
}

function store(change: Partial<shelf.Stored>): void {
  const game = { ...open.peek(), ...change, isDeleted: false };
  const stored = shelf.read(game.id);
  if (change.work) forgetNotice();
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
  leap(() => {
    open.value = fresh(work);
    store({});
  });
}

/** Stores a game that has not been changed yet, so that its answers can be found again. */
export function ensureStored(): void {
  if (open.peek().stamp === "") store({});
}

/** Notes that a file now holds the game as it is. */
export function markSaved(): void {
  store({ inFile: work.peek() });
}

/** Takes up what another tab has done to this game, as one step to undo. */
function follow(): void {
  const game = open.peek();
  const stored = shelf.read(game.id);
  // A game that is open here stays, though another tab deletes it.
  if ((!stored || stored.isDeleted) && game.stamp !== "") store({});
  if (!stored || stored.isDeleted || stored.stamp === game.stamp) return;
  if (JSON.stringify(stored.work) === JSON.stringify(game.work)) {
    open.value = { ...stored, work: game.work, past: game.past, future: game.future };
    return;
  }
  leap(
    () =>
      (open.value = { ...stored, past: [...game.past, game.work].slice(-MOST_STEPS), future: [] }),
  );
}

/** A saved copy shows what its file holds, and offers any changes that were made to it before. */
function openPage({ id, work }: Copy, games: shelf.Stored[]): void {
  const own = games.filter(isFromPage);
  const unchanged = own.find((game) => JSON.stringify(game.work) === JSON.stringify(work));
  const edited = own.find((game) => game.work.text !== work.text);
  resume(unchanged ?? { ...fresh(work), copy: id, inFile: work });
  if (!edited) return;
  notice.value = {
    title: "This is the game as this file holds it.",
    lines: ["The changes that you made to it before are in this browser, but not in the file."],
    action: { label: "Go on with my changes", act: () => resume(shelf.read(edited.id) ?? edited) },
  };
}

/** Opens this tab's game, or else the page's own, or else the latest. */
export function restore(stock: Work): void {
  shelf.checkStorage();
  const games = shelf.all().filter((game) => !game.isDeleted);
  const ofTab = games.find((game) => game.id === shelf.tab.read(page));
  if (copy && !ofTab) openPage(copy, games);
  else resume(ofTab ?? games[0] ?? fresh(stock));
  addEventListener("storage", follow);
}
