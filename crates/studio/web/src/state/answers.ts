// The questions that have been asked of each game. They outlast the screen, and their answers outlast the tab.

import { signal } from "@preact/signals";
import * as idb from "idb-keyval";
import type { Asked } from "rust";

import type { Query } from "../engine/study";
import { Asking, type State } from "./asking";
import { newId } from "./shelf";

/** How many answers are kept for each question of each game. */
const MOST_ANSWERS = 5;

interface Entry {
  /** Its key in IndexedDB, which starts with the id of its game. */
  key: string;
  game: string;
  asking: Asking;
}

interface StoredAnswer {
  /** Another version's answer may have other figures, so it is not shown. */
  version: string;
  query: Query;
  state: State & { is: "answered" };
}

/** The one that was last asked, answered or recalled is first. */
const entries = signal<Entry[]>([]);
const loaded = new Set<string>();
let database: idb.UseStore | undefined;

/** The page says elsewhere that a browser stores nothing. Its answers then last as long as the tab. */
async function inDatabase<T>(use: (store: idb.UseStore) => Promise<T>): Promise<T | undefined> {
  try {
    return await use((database ??= idb.createStore("seatrial", "answers")));
  } catch {
    return undefined;
  }
}

async function storedKeys(game: string): Promise<string[]> {
  const keys = await inDatabase((store) => idb.keys<string>(store));
  return keys?.filter((key) => key.startsWith(`${game}/`)) ?? [];
}

const stateOf = ({ asking }: Entry) => asking.state.peek().is;

function entriesOf(game: string, command: string): Entry[] {
  return entries.value.filter(
    (entry) => entry.game === game && entry.asking.query.asked.command === command,
  );
}

/** What has been asked under one question of one game, the latest first. */
export function askingsOf(game: string, command: string): Asking[] {
  return entriesOf(game, command).map(({ asking }) => asking);
}

export function isAnyRunning(): boolean {
  return entries.peek().some((entry) => stateOf(entry) === "running");
}

function discard(gone: Entry[]): void {
  const keys = gone.map(({ key }) => key);
  for (const { asking } of gone) asking.close();
  entries.value = entries.peek().filter((entry) => !gone.includes(entry));
  void inDatabase((store) => idb.delMany(keys, store));
}

function putFirst(entry: Entry): void {
  entries.value = [entry, ...entries.peek().filter((other) => other !== entry)];
}

/** Makes an earlier answer the one that is shown. */
export function recall(asking: Asking): void {
  const entry = entries.peek().find((entry) => entry.asking === asking);
  if (entry) putFirst(entry);
}

export function isSameForm(one: Asked["values"], other: Asked["values"]): boolean {
  return Object.keys({ ...one, ...other }).every(
    (id) => String(one[id] ?? "") === String(other[id] ?? ""),
  );
}

function isSameQuery(one: Query, other: Query): boolean {
  return (
    JSON.stringify(one.work) === JSON.stringify(other.work) &&
    isSameForm(one.asked.values, other.asked.values) &&
    one.uploads[0] === other.uploads[0]
  );
}

/** Asks a question. Earlier ones keep their answers, and go on if they are still running. */
export async function ask(game: string, query: Query, version: string): Promise<void> {
  const { command } = query.asked;
  discard(
    entriesOf(game, command).filter((entry) => ["refused", "stopped"].includes(stateOf(entry))),
  );
  const same = entriesOf(game, command).find(({ asking }) => isSameQuery(asking.query, query));
  const entry = same ?? { key: `${game}/${newId()}`, game, asking: new Asking(query) };
  putFirst(entry);
  if (same) return;

  await entry.asking.ended;
  const state = entry.asking.state.peek();
  if (state.is !== "answered") return;
  // A long question can end after later ones, and its answer must not be the one to go.
  putFirst(entry);
  const answered = entriesOf(game, command).filter((entry) => stateOf(entry) === "answered");
  discard(answered.slice(MOST_ANSWERS));
  const stored: StoredAnswer = { version, query, state };
  await inDatabase((store) => idb.set(entry.key, stored, store));
}

/** Brings back the stored answers of a game. */
export async function loadAnswers(game: string, version: string): Promise<void> {
  if (loaded.has(game)) return;
  loaded.add(game);
  const keys = await storedKeys(game);
  const values = await inDatabase((store) => idb.getMany<StoredAnswer | undefined>(keys, store));
  const stored = keys.flatMap((key, at) => {
    const answer = values?.[at];
    const isKnown = entries.peek().some((entry) => entry.key === key);
    return answer?.version === version && !isKnown ? [{ key, ...answer }] : [];
  });
  stored.sort((one, other) => other.state.at - one.state.at);
  entries.value = [
    ...entries.peek(),
    ...stored.map(({ key, query, state }) => ({ key, game, asking: new Asking(query, state) })),
  ];
}

export async function forgetAnswers(game: string): Promise<void> {
  discard(entries.peek().filter((entry) => entry.game === game));
  const keys = await storedKeys(game);
  await inDatabase((store) => idb.delMany(keys, store));
}
