// The open game, with its undo and redo. Every change is written to storage at once.

import { batch, computed, signal } from "@preact/signals";
import type { Project } from "rust";

import { isSameJson } from "./equality";
import { clearNotice, notice } from "./notices";
import { readSavedCopy, type SavedCopy } from "./savedCopy";
import type { StoredGame } from "./storage";
import * as storage from "./storage";

const MAX_UNDO_STEPS = 500;

/** The game that is embedded in this page, if the page is a saved copy. */
const savedCopy = readSavedCopy(document);
const pageId = savedCopy?.id ?? "studio";
const game = signal(newGame({ name: "", text: "", kept: "", beside: {} }));
/** The undo group of the latest commit. */
let lastGroup: unknown;

export const work = computed(() => game.value.work);
export const gameId = computed(() => game.value.id);
export const canUndo = computed(() => game.value.past.length > 0);
export const canRedo = computed(() => game.value.future.length > 0);
export const savedStatus = computed(() => fileStatus(game.value));
/** Whether this page is a saved copy, and its game has been changed from the one in its file. */
export const differsFromSavedCopy = computed(
  () => !!savedCopy && isFromSavedCopy(game.value) && work.value.text !== savedCopy.work.text,
);
/** A counter that is raised to make every cell drop the text being typed in it, and show the game's. */
export const draftEpoch = signal(0);

function newGame(work: Project): StoredGame {
  return { format: 1, id: storage.newId(), work, past: [], future: [], savedAt: 0, stamp: "" };
}

/** Says whether a game could be had again from a file, if the browser cleared its storage. */
export function fileStatus({ work, inFile }: StoredGame): string {
  if (!inFile) return "Not saved as a file";
  return inFile.text === work.text ? "Saved as a file" : "Changed since it was saved";
}

/** Earlier releases stored a saved copy's game under the copy's own ID, with no `copy` field. */
function isFromSavedCopy(game: StoredGame): boolean {
  return (game.copy ?? game.id) === savedCopy?.id;
}

/** Changes the open game and stores it, under a new ID if another tab has written to it meanwhile. */
function update(change: Partial<StoredGame>): void {
  const changed = { ...game.peek(), ...change, isDeleted: false };
  const stored = storage.readGame(changed.id);
  if (change.work) clearNotice();
  if (stored && stored.stamp !== changed.stamp) {
    changed.id = storage.newId();
    notice.value = {
      title: "This game was changed elsewhere too, so both versions are now under Games.",
      isSticky: true,
    };
  }
  game.value = { ...changed, savedAt: Date.now(), stamp: storage.newId() };
  storage.writeGame(game.peek());
  storage.tabGameId.write(pageId, changed.id);
}

/** Runs a change that replaces the whole game, and so ends the undo group and the typing under way. */
function replaceGame(change: () => void): void {
  lastGroup = undefined;
  clearNotice();
  batch(() => {
    change();
    draftEpoch.value++;
  });
}

/** Makes `next` the open version. Commits in a row that have the same `group` are one step to undo. */
export function commit(next: Project, group?: unknown): void {
  const { work, past } = game.peek();
  if (isSameJson(next, work)) return;
  const isSameGroup = group !== undefined && group === lastGroup;
  // A group that comes back to where it began, as it does after Esc, leaves no step.
  const isReverted = isSameGroup && next === past.at(-1);
  lastGroup = isReverted ? undefined : group;
  const steps = isSameGroup ? past : [...past, work].slice(-MAX_UNDO_STEPS);
  update({ work: next, past: isReverted ? past.slice(0, -1) : steps, future: [] });
}

export function undo(): void {
  const { work, past, future } = game.peek();
  const last = past.at(-1);
  if (!last) return;
  replaceGame(() => update({ work: last, past: past.slice(0, -1), future: [...future, work] }));
}

export function redo(): void {
  const { work, past, future } = game.peek();
  const next = future.at(-1);
  if (!next) return;
  replaceGame(() => update({ work: next, past: [...past, work], future: future.slice(0, -1) }));
}

function openGame(stored: StoredGame): void {
  replaceGame(() => (game.value = stored));
  storage.tabGameId.write(pageId, stored.id);
}

/** Opens a game from a list that may be out of date, with any changes that were stored since. */
export function reopenGame(listed: StoredGame): void {
  openGame(storage.readGame(listed.id) ?? listed);
}

export function startNewGame(work: Project): void {
  replaceGame(() => {
    game.value = newGame(work);
    update({});
  });
}

/** Stores a game that has not been changed yet, so that its answers can be found again. */
export function ensureStored(): void {
  if (game.peek().stamp === "") update({});
}

/** Notes that a file now holds the game as it is. */
export function markSaved(): void {
  update({ inFile: work.peek() });
}

/** Takes up what another tab has done to the open game, as one step to undo. */
function syncFromStorage(): void {
  const { id, stamp, work, past, future } = game.peek();
  const stored = storage.readGame(id);
  if (!stored || stored.isDeleted) {
    // A game that is open here is stored again if another tab deletes it.
    if (stamp !== "") update({});
  } else if (stored.stamp !== stamp) {
    const steps = [...past, work].slice(-MAX_UNDO_STEPS);
    if (isSameJson(stored.work, work)) game.value = { ...stored, work, past, future };
    else replaceGame(() => (game.value = { ...stored, past: steps, future: [] }));
  }
}

/** Opens a saved copy's game as its file holds it, and offers any changes that were made to it before. */
function openEmbeddedGame({ id, work }: SavedCopy, games: StoredGame[]): void {
  const versions = games.filter(isFromSavedCopy);
  const unchanged = versions.find((game) => isSameJson(game.work, work));
  const edited = versions.find((game) => game.work.text !== work.text);
  openGame(unchanged ?? { ...newGame(work), copy: id, inFile: work });
  if (!edited) return;
  notice.value = {
    title: "This is the game as this file holds it.",
    lines: ["The changes that you made to it before are in this browser, but not in the file."],
    action: { label: "Go on with my changes", onClick: () => reopenGame(edited) },
  };
}

/** Opens the first that exists of this tab's game, the embedded game, the latest stored one and `stock`. */
export function openInitialGame(stock: Project): void {
  storage.checkStorage();
  const games = storage.allGames().filter((game) => !game.isDeleted);
  const tabGame = games.find((game) => game.id === storage.tabGameId.read(pageId));
  if (savedCopy && !tabGame) openEmbeddedGame(savedCopy, games);
  else openGame(tabGame ?? games[0] ?? newGame(stock));
  addEventListener("storage", syncFromStorage);
}
