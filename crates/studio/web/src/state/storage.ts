// The games in this browser's `localStorage`, which every tab shares.

import { computed, signal } from "@preact/signals";
import type { Project } from "rust";

import { isSameJson } from "./equality";

const KEY_PREFIX = "seatrial.game.";
/** A game's undo steps are stored as far back as this many characters reach, and so are its redo steps. */
const MAX_HISTORY_CHARS = 200_000;

/** Browsers hold games in this shape, so a change to it needs a new `format`. */
export interface StoredGame {
  format: 1;
  id: string;
  work: Project;
  past: Project[];
  future: Project[];
  savedAt: number;
  /** A token that is new at each write, by which a tab knows that another has written. */
  stamp: string;
  /** The work as it was when it was last saved as a file, or opened from one. */
  inFile?: Project;
  /** The ID of the saved copy that the game came from. */
  copy?: string;
  /** A deleted game can be brought back until it is erased. */
  isDeleted?: boolean;
}

/** The games that the browser refused to store, by ID. They are lost when the tab closes. */
export const unstoredGames = signal<Record<string, StoredGame>>({});
export const hasUnstoredGames = computed(() => Object.keys(unstoredGames.value).length > 0);
export const isBlocked = signal(false);
/** Whether the browser has promised not to clear its storage unasked. */
export const isPersistent = signal(false);
let hasAskedToPersist = false;

export function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
}

export function isProject(value: unknown): value is Project {
  const { name, text, kept, beside } = (value ?? {}) as Record<string, unknown>;
  if (typeof beside !== "object" || beside === null) return false;
  const parts = [name, text, kept, ...(Object.values(beside) as unknown[])];
  return parts.every((part) => typeof part === "string");
}

/** Gives `undefined` if `use` throws, as a browser may at any use of its storage. */
function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

function trySetItem(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** Stores some text. If there is no room, games other than `sparedId` lose their undo, the oldest first. */
function setItemMakingRoom(key: string, text: string, sparedId?: string): boolean {
  if (trySetItem(key, text)) return true;
  return allGames()
    .filter(({ id, past, future }) => id !== sparedId && past.length + future.length > 0)
    .reverse()
    .some((game) => writeWithoutHistory(game) && trySetItem(key, text));
}

/** Asks whether storage is `persisted`, or asks the browser to `persist` it, and records the reply. */
function queryPersistence(method: "persisted" | "persist"): void {
  // A page that is not served securely has no storage manager.
  const manager = navigator.storage as StorageManager | undefined;
  void manager?.[method]().then(
    (isGranted) => (isPersistent.value ||= isGranted),
    () => undefined,
  );
}

export function checkStorage(): void {
  isBlocked.value = !setItemMakingRoom("seatrial.probe", "1");
  attempt(() => localStorage.removeItem("seatrial.probe"));
  queryPersistence("persisted");
}

/** A game that cannot be read, such as one in a later format, is ignored and left as it is. */
export function readGame(id: string): StoredGame | undefined {
  const unstored = unstoredGames.peek()[id];
  const stored = attempt(
    () => JSON.parse(localStorage.getItem(KEY_PREFIX + id) ?? "") as Partial<StoredGame> | null,
  );
  if (unstored || stored?.format !== 1 || !isProject(stored.work)) return unstored;
  const game = stored as StoredGame;
  const expand = (deltas: Partial<Project>[] = []) =>
    deltas.map((own) => ({ ...game.work, ...own }));
  const [inFile] = expand(stored.inFile && [stored.inFile]);
  return { ...game, inFile, past: expand(stored.past), future: expand(stored.future) };
}

/** Every game, deleted or not, the latest first. */
export function allGames(): StoredGame[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const storedIds = keys
    .filter((key) => key.startsWith(KEY_PREFIX))
    .map((key) => key.slice(KEY_PREFIX.length));
  const ids = new Set([...storedIds, ...Object.keys(unstoredGames.value)]);
  return [...ids].flatMap((id) => readGame(id) ?? []).sort((a, b) => b.savedAt - a.savedAt);
}

/** The fields in which `version` differs from `work`, which are all that is stored of it. */
function delta(version: Project, work: Project): Partial<Project> {
  return Object.fromEntries(
    Object.entries(version).filter(
      ([key, value]) => !isSameJson(value, work[key as keyof Project]),
    ),
  );
}

/** The deltas of as many of the last `steps` as there is room for. */
function recentDeltas(steps: Project[], work: Project): Partial<Project>[] {
  let room = MAX_HISTORY_CHARS;
  const deltas: Partial<Project>[] = [];
  for (const step of steps.toReversed()) {
    const stored = delta(step, work);
    if ((room -= JSON.stringify(stored).length) < 0) break;
    deltas.unshift(stored);
  }
  return deltas;
}

function serialize(game: StoredGame): string {
  const { work, past, future, inFile } = game;
  return JSON.stringify({
    ...game,
    past: recentDeltas(past, work),
    future: recentDeltas(future, work),
    inFile: inFile && delta(inFile, work),
  });
}

function writeWithoutHistory(game: StoredGame): boolean {
  return trySetItem(KEY_PREFIX + game.id, serialize({ ...game, past: [], future: [] }));
}

/** Adds a game to `unstoredGames`, or removes the one with this ID if no game is given. */
function setUnstored(id: string, game?: StoredGame): void {
  const others = Object.entries(unstoredGames.peek()).filter(([other]) => other !== id);
  unstoredGames.value = Object.fromEntries(game ? [...others, [id, game]] : others);
}

export function writeGame(game: StoredGame): void {
  const isStored =
    setItemMakingRoom(KEY_PREFIX + game.id, serialize(game), game.id) || writeWithoutHistory(game);
  setUnstored(game.id, isStored ? undefined : game);
  if (isStored) isBlocked.value = false;
  // Firefox prompts the user about persistence, so it is not asked for until there is a game to keep.
  if (!hasAskedToPersist) queryPersistence("persist");
  hasAskedToPersist = true;
}

/** Moves a game to the deleted ones, or back. */
export function setDeleted(id: string, isDeleted: boolean): void {
  const game = readGame(id);
  if (game) writeGame({ ...game, isDeleted });
}

export function eraseGame(id: string): void {
  attempt(() => localStorage.removeItem(KEY_PREFIX + id));
  setUnstored(id);
}

/** The ID of the game that this tab has open. `pageId` tells a saved copy from the plain studio. */
export const tabGameId = {
  read: (pageId: string) => attempt(() => sessionStorage.getItem(`seatrial.open.${pageId}`)),
  write: (pageId: string, id: string) =>
    attempt(() => sessionStorage.setItem(`seatrial.open.${pageId}`, id)),
};
