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
}

/** What the browser refused to store, and so is lost with the tab. */
export const unstored = signal<Record<string, Stored>>({});
export const isBlocked = signal(false);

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

export function checkStorage(): void {
  isBlocked.value = !attempt(() => {
    localStorage.setItem("seatrial.probe", "1");
    localStorage.removeItem("seatrial.probe");
    return true;
  });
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
  return { ...game, past: whole(stored.past), future: whole(stored.future) };
}

/** The latest first. */
export function all(): Stored[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  const games = [...new Set([...ids, ...Object.keys(unstored.value)])].flatMap(
    (id) => read(id) ?? [],
  );
  return games.sort((one, other) => other.savedAt - one.savedAt);
}

/** Each is stored as how it differs from the work. */
function latest(steps: Work[], work: Work): Partial<Work>[] {
  let room = MOST_HISTORY;
  const differs = (step: Work) =>
    Object.fromEntries(
      Object.entries(step).filter(([part, value]) => value !== work[part as keyof Work]),
    );
  const first =
    1 + steps.findLastIndex((step) => (room -= JSON.stringify(differs(step)).length) < 0);
  return steps.slice(first).map(differs);
}

function markUnstored(id: string, game?: Stored): void {
  const others = Object.entries(unstored.peek()).filter(([other]) => other !== id);
  unstored.value = Object.fromEntries(game ? [...others, [id, game]] : others);
}

export function write(game: Stored): void {
  const store = (past: Partial<Work>[], future: Partial<Work>[]) =>
    attempt(() => {
      localStorage.setItem(PREFIX + game.id, JSON.stringify({ ...game, past, future }));
      return true;
    });
  const isStored =
    store(latest(game.past, game.work), latest(game.future, game.work)) ?? store([], []);
  markUnstored(game.id, isStored ? undefined : game);
  if (isStored) isBlocked.value = false;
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
