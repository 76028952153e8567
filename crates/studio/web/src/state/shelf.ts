// The games that this browser stores. Every tab shares them.

import { signal } from "@preact/signals";
import type { Work } from "rust";

const PREFIX = "seatrial.game.";
/** Undo is stored too, as far back as this many characters. */
const MOST_HISTORY = 200_000;

export interface Stored {
  format: 1;
  id: string;
  work: Work;
  past: Work[];
  future: Work[];
  savedAt: number;
  /** It changes with each write, by which a tab knows that another has written. */
  stamp: string;
  /** The work as it was when it was last saved as a file, or opened from one. */
  inFile?: Work;
  /** The id of the saved copy whose page it was begun in. */
  copy?: string;
  /** A deleted game is kept until it is erased. */
  isDeleted?: boolean;
}

/** What the browser refused to store, and so is lost with the tab. */
export const unstored = signal<Record<string, Stored>>({});
export const isBlocked = signal(false);
/** Whether the browser has promised not to clear its storage unasked. */
export const isPersistent = signal(false);
let hasAskedToPersist = false;

export function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
}

export function isWork(value: unknown): value is Work {
  const { name, text, kept, beside } = (value ?? {}) as Record<string, unknown>;
  if (typeof beside !== "object" || beside === null) return false;
  return [name, text, kept, ...(Object.values(beside) as unknown[])].every(
    (part) => typeof part === "string",
  );
}

/** A browser may refuse any use of its storage. */
function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

function setItem(key: string, text: string): boolean {
  const isSet = attempt(() => {
    localStorage.setItem(key, text);
    return true;
  });
  return isSet ?? false;
}

/** Stores some text. If there is no room, games other than `own` lose their undo, the oldest first. */
function setItemMakingRoom(key: string, text: string, own?: string): boolean {
  if (setItem(key, text)) return true;
  return all()
    .filter(({ id, past, future }) => id !== own && past.length + future.length > 0)
    .reverse()
    .some((game) => setItem(PREFIX + game.id, withoutUndo(game)) && setItem(key, text));
}

/** A page that is not served securely has no such manager. */
const manager = () => navigator.storage as StorageManager | undefined;

export function checkStorage(): void {
  isBlocked.value = !setItemMakingRoom("seatrial.probe", "1");
  attempt(() => localStorage.removeItem("seatrial.probe"));
  void manager()
    ?.persisted()
    .then(notePersistence, () => undefined);
}

function notePersistence(isGranted: boolean): void {
  isPersistent.value ||= isGranted;
}

/** Firefox asks the user, so this waits until there is something to keep. */
function askToPersist(): void {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  void manager()
    ?.persist()
    .then(notePersistence, () => undefined);
}

/** What cannot be read, such as a later format, is passed over and left as it is. */
export function read(id: string): Stored | undefined {
  const stored = attempt(
    () => JSON.parse(localStorage.getItem(PREFIX + id) ?? "") as Partial<Stored> | null,
  );
  if (unstored.peek()[id] || stored?.format !== 1 || !isWork(stored.work))
    return unstored.peek()[id];
  const game = stored as Stored;
  const whole = (steps: Partial<Work>[] = []) => steps.map((step) => ({ ...game.work, ...step }));
  const [inFile] = whole(stored.inFile && [stored.inFile]);
  return { ...game, inFile, past: whole(stored.past), future: whole(stored.future) };
}

/** The latest first, with those that are deleted. */
export function all(): Stored[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  const games = [...new Set([...ids, ...Object.keys(unstored.value)])].flatMap(
    (id) => read(id) ?? [],
  );
  return games.sort((one, other) => other.savedAt - one.savedAt);
}

/** Other versions are stored as how they differ from the work. */
function difference(version: Work, work: Work): Partial<Work> {
  const differs = ([part, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(work[part as keyof Work]);
  return Object.fromEntries(Object.entries(version).filter(differs));
}

function latest(steps: Work[], work: Work): Partial<Work>[] {
  const kept: Partial<Work>[] = [];
  let room = MOST_HISTORY;
  for (const step of steps.toReversed()) {
    const stored = difference(step, work);
    if ((room -= JSON.stringify(stored).length) < 0) break;
    kept.unshift(stored);
  }
  return kept;
}

function asText(game: Stored): string {
  const { work, past, future, inFile } = game;
  return JSON.stringify({
    ...game,
    past: latest(past, work),
    future: latest(future, work),
    inFile: inFile && difference(inFile, work),
  });
}

function withoutUndo(game: Stored): string {
  return asText({ ...game, past: [], future: [] });
}

function markUnstored(id: string, game?: Stored): void {
  const others = Object.entries(unstored.peek()).filter(([other]) => other !== id);
  unstored.value = Object.fromEntries(game ? [...others, [id, game]] : others);
}

export function write(game: Stored): void {
  const key = PREFIX + game.id;
  const isStored = setItemMakingRoom(key, asText(game), game.id) || setItem(key, withoutUndo(game));
  markUnstored(game.id, isStored ? undefined : game);
  if (isStored) isBlocked.value = false;
  askToPersist();
}

/** Moves a game to the deleted ones, or back. */
export function setDeleted(id: string, isDeleted: boolean): void {
  const game = read(id);
  if (game) write({ ...game, isDeleted });
}

export function remove(id: string): void {
  attempt(() => localStorage.removeItem(PREFIX + id));
  markUnstored(id);
}

/** Which game a tab has open. `page` tells a saved copy from the plain studio. */
export const tab = {
  read: (page: string) => attempt(() => sessionStorage.getItem(`seatrial.open.${page}`)),
  write: (page: string, id: string) =>
    attempt(() => sessionStorage.setItem(`seatrial.open.${page}`, id)),
};
