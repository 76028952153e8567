// Edits to the open game, and how the engine sees it.

import { batch, computed, effect, signal } from "@preact/signals";
import type { Edit, Problem, Start, View, Work } from "rust";

import { Hand } from "../engine/hand";
import { commit, gameId, work } from "./history";
import { notice, problemOf } from "./notices";
import { RowIds } from "./rowIds";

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

/**
 * Says which edits to make as one step, once those before it are made. It is given the game as it is by
 * then, since a row may have another name than it had on the screen.
 */
export type Plan = (rows: RowIds, work: Work) => Edit[] | Promise<Edit[]>;

/** What the engine throws at a plan or an edit that it will not take. */
export class Refusal extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems[0]?.message);
  }
}

const seen = signal<{ work: Work; id: string; section: string; view: View } | null>(null);
const waiting = signal<{ plan: Plan; game: string; run?: Run; onMade?: () => void }[]>([]);
const idsByWork = new WeakMap<Work, RowIds>();
let latestIds = new RowIds();

/** In a version that no edit made, such as one typed as text, each name keeps the ID that it last had. */
function idsOf(work: Work): RowIds {
  const ids = idsByWork.get(work) ?? latestIds;
  idsByWork.set(work, ids);
  return ids;
}

/** It may be an edit or two behind, but is never of another game. */
export const view = computed(() => (seen.value?.id === gameId.value ? seen.value.view : null));
/** The IDs of the rows in that view. */
export const rowIds = computed(() => (seen.value ? idsOf(seen.value.work) : latestIds));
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
    latestIds = idsOf(now.work);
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

async function follow(plan: Plan, from: Work): Promise<[Work, RowIds]> {
  let [made, ids] = [from, idsOf(from)];
  for (const edit of await plan(ids, from)) {
    const edited = await desk.call("edit", [made, edit]);
    if ("problems" in edited) throw new Refusal(edited.problems);
    // A new name is no change of balance, so the kept version gets it too.
    const renamed =
      edit.is === "rename" &&
      (await desk.call("edit", [{ ...made, text: made.kept }, edit]).catch(() => null));
    const kept = renamed && "done" in renamed ? renamed.done : made.kept;
    [made, ids] = [{ ...made, text: edited.done, kept }, ids.after(edit)];
  }
  return [made, ids];
}

async function makeEdits(): Promise<void> {
  for (let next = waiting.peek()[0]; next; next = waiting.peek()[0]) {
    const [before, { plan, game, run, onMade }] = [work.peek(), next];
    const from = (run?.to === before && run.from) || before;
    let refusal: Problem[] | undefined;
    const [made, ids] = await follow(game === gameId.peek() ? plan : () => [], from).catch(
      (error: unknown): [Work, RowIds] => {
        refusal = error instanceof Refusal ? error.problems : [problemOf(error)];
        return [from, idsOf(from)];
      },
    );
    // The game may have changed meanwhile, and then the edit is made again, to that.
    if (before !== work.peek()) continue;
    batch(() => {
      waiting.value = waiting.peek().slice(1);
      if (game !== gameId.peek()) return;
      idsByWork.set(made, ids);
      commit(made, run);
      if (run) Object.assign(run, { from, to: work.peek(), refusal });
      else if (refusal) refuse(refusal);
      if (work.peek() !== before) onMade?.();
    });
  }
}

/** `onMade` is called if the game has changed by it. */
export function edit(edit: Edit | Plan, run?: Run, onMade?: () => void): void {
  const plan = typeof edit === "function" ? edit : () => [edit];
  const others = waiting
    .peek()
    .filter((other, at) => at === 0 || run === undefined || other.run !== run);
  waiting.value = [...others, { plan, game: gameId.peek(), run, onMade }];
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
