// The questions that have been asked of each game. A run goes on when its screen is left, and its answer
// is stored in IndexedDB.

import { signal } from "@preact/signals";
import * as idb from "idb-keyval";

import type { Query } from "../engine/protocol";
import { isSameJson } from "./equality";
import { isSameForm } from "./forms";
import { QuestionRun, type RunState } from "./questionRun";
import { newId } from "./storage";

/** How many answers are kept for each question of each game. */
const MAX_ANSWERS = 5;

interface Entry {
  /** The answer's key in IndexedDB, which starts with the ID of its game. */
  key: string;
  gameId: string;
  run: QuestionRun;
}

interface StoredAnswer {
  /** The version of seatrial. Another version's answer may have other figures, so it is not shown. */
  version: string;
  query: Query;
  state: RunState & { is: "answered" };
}

/** The entry that was last asked, answered or selected is first. */
const entries = signal<Entry[]>([]);
const loadedGames = new Set<string>();
let database: idb.UseStore | undefined;

/** Ignores failures: a banner already says when a browser stores nothing, and answers stay in memory. */
async function withDatabase<T>(use: (store: idb.UseStore) => Promise<T>): Promise<T | undefined> {
  try {
    return await use((database ??= idb.createStore("seatrial", "answers")));
  } catch {
    return undefined;
  }
}

async function storedKeys(gameId: string): Promise<string[]> {
  const keys = await withDatabase((store) => idb.keys<string>(store));
  return keys?.filter((key) => key.startsWith(`${gameId}/`)) ?? [];
}

const stateOf = ({ run }: Entry) => run.state.peek().is;

function entriesOf(gameId: string, command: string): Entry[] {
  return entries.value.filter(
    (entry) => entry.gameId === gameId && entry.run.query.asked.command === command,
  );
}

/** The runs of one question about one game, the latest first. */
export function runsOf(gameId: string, command: string): QuestionRun[] {
  return entriesOf(gameId, command).map(({ run }) => run);
}

export function isAnyRunning(): boolean {
  return entries.peek().some((entry) => stateOf(entry) === "running");
}

function discard(unwanted: Entry[]): void {
  const keys = unwanted.map(({ key }) => key);
  for (const { run } of unwanted) run.close();
  entries.value = entries.peek().filter((entry) => !unwanted.includes(entry));
  void withDatabase((store) => idb.delMany(keys, store));
}

function moveToFront(entry: Entry): void {
  entries.value = [entry, ...entries.peek().filter((other) => other !== entry)];
}

/** Makes an earlier answer the one that is shown. */
export function selectRun(run: QuestionRun): void {
  const entry = entries.peek().find((entry) => entry.run === run);
  if (entry) moveToFront(entry);
}

/** Asks a question. Earlier runs keep their answers, and go on if they are still running. */
export async function ask(gameId: string, query: Query, version: string): Promise<void> {
  const siblings = () => entriesOf(gameId, query.asked.command);
  discard(siblings().filter((entry) => ["refused", "stopped"].includes(stateOf(entry))));
  const existing = siblings().find(
    ({ run }) => isSameJson(run.query.work, query.work) && isSameForm(run.query, query),
  );
  const entry = existing ?? { key: `${gameId}/${newId()}`, gameId, run: new QuestionRun(query) };
  moveToFront(entry);
  if (existing) return;

  await entry.run.finished;
  const state = entry.run.state.peek();
  if (state.is !== "answered") return;
  // A long run can finish after later ones, and its answer must not be the one that is discarded.
  moveToFront(entry);
  const answered = siblings().filter((entry) => stateOf(entry) === "answered");
  discard(answered.slice(MAX_ANSWERS));
  const stored: StoredAnswer = { version, query, state };
  await withDatabase((store) => idb.set(entry.key, stored, store));
}

/** Loads the stored answers of a game, the first time that the game is opened. */
export async function loadAnswers(gameId: string, version: string): Promise<void> {
  if (loadedGames.has(gameId)) return;
  loadedGames.add(gameId);
  const keys = await storedKeys(gameId);
  const values = await withDatabase((store) => idb.getMany<StoredAnswer | undefined>(keys, store));
  const stored = keys.flatMap((key, at) => {
    const answer = values?.[at];
    const isLoaded = entries.peek().some((entry) => entry.key === key);
    return answer?.version === version && !isLoaded ? [{ key, ...answer }] : [];
  });
  stored.sort((one, other) => other.state.at - one.state.at);
  entries.value = [
    ...entries.peek(),
    ...stored.map(({ key, query, state }) => ({ key, gameId, run: new QuestionRun(query, state) })),
  ];
}

export async function eraseAnswers(gameId: string): Promise<void> {
  discard(entries.peek().filter((entry) => entry.gameId === gameId));
  const keys = await storedKeys(gameId);
  await withDatabase((store) => idb.delMany(keys, store));
}
