// Applies edits to the open game one at a time, in the order that the user made them.

import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { TableEdit, Outcome, Problem, Project } from "rust";

import { editorWorker } from "./editorWorker";
import { commit, gameId, work } from "./history";
import { notice, problemOf } from "./notices";
import { RowIds } from "./rowIds";

/**
 * The keystrokes in one cell, which are one step to undo. Each keystroke is applied to the game as it
 * was before the first, so that half-typed values leave no trace.
 */
export interface EditGroup {
  before?: Project;
  after?: Project;
  /** Why the engine rejected the latest keystroke, if it did. */
  problems?: Problem[];
}

/**
 * Gives the edits of one undo step when their turn comes. It gets the game as it is by then, since
 * an earlier edit may have renamed a row.
 */
export type LazyEdits = (rows: RowIds, work: Project) => TableEdit[] | Promise<TableEdit[]>;

interface QueueItem {
  edits: LazyEdits;
  gameId: string;
  group?: EditGroup;
  /** Is called if the edits changed the game. */
  onChanged?: () => void;
}

class RejectedEdit extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems[0]?.message);
  }
}

/** Gives the engine's result, or else throws its problems, which rejects the edit under way. */
export function unwrap<T>(outcome: Outcome<T>): T {
  if ("problems" in outcome) throw new RejectedEdit(outcome.problems);
  return outcome.done;
}

/** The first item is the one that is being applied. */
const queue = signal<QueueItem[]>([]);
export const isQueueEmpty = computed(() => queue.value.length === 0);

const rowIdsByProject = new WeakMap<Project, RowIds>();
let latestRowIds = new RowIds();
work.subscribe((current) => (latestRowIds = rowIdsOf(current)));

/** In a version that no edit made, such as one typed as text, each name keeps the ID that it last had. */
export function rowIdsOf(work: Project): RowIds {
  const ids = rowIdsByProject.get(work) ?? latestRowIds;
  rowIdsByProject.set(work, ids);
  return ids;
}

export function showRejection(problems: Problem[]): void {
  notice.value = { title: "That was not changed.", problems };
}

async function applyEdits(edits: LazyEdits, base: Project): Promise<[Project, RowIds]> {
  let [edited, ids] = [base, rowIdsOf(base)];
  for (const edit of await edits(ids, base)) {
    const text = unwrap(await editorWorker.call("edit", [edited, edit]));
    // A new name is no change of balance, so the kept version gets it too.
    const renamed =
      edit.is === "rename" &&
      (await editorWorker.call("edit", [{ ...edited, text: edited.kept }, edit]).catch(() => null));
    const kept = renamed && "done" in renamed ? renamed.done : edited.kept;
    [edited, ids] = [{ ...edited, text, kept }, ids.after(edit)];
  }
  return [edited, ids];
}

async function drainQueue(): Promise<void> {
  for (let item = queue.peek()[0]; item; item = queue.peek()[0]) {
    const [current, { edits, gameId: id, group, onChanged }] = [work.peek(), item];
    const base = (group?.after === current && group.before) || current;
    let problems: Problem[] | undefined;
    const [edited, ids] = await applyEdits(id === gameId.peek() ? edits : () => [], base).catch(
      (error: unknown): [Project, RowIds] => {
        problems = error instanceof RejectedEdit ? error.problems : [problemOf(error)];
        return [base, rowIdsOf(base)];
      },
    );
    // If the game changed while the worker was busy, the item is applied again to the new version.
    if (current !== work.peek()) continue;
    batch(() => {
      queue.value = queue.peek().slice(1);
      if (id !== gameId.peek()) return;
      rowIdsByProject.set(edited, ids);
      commit(edited, group);
      if (group) Object.assign(group, { before: base, after: work.peek(), problems });
      else if (problems) showRejection(problems);
      if (work.peek() !== current) onChanged?.();
    });
  }
}

/** Queues an edit. It replaces any edit of the same `group` that has not started yet. */
export function queueEdit(
  edit: TableEdit | LazyEdits,
  group?: EditGroup,
  onChanged?: () => void,
): void {
  const edits = typeof edit === "function" ? edit : () => [edit];
  const earlier = queue.peek().filter((item, at) => at === 0 || !group || item.group !== group);
  queue.value = [...earlier, { edits, gameId: gameId.peek(), group, onChanged }];
  if (earlier.length === 0) void drainQueue();
}

export function whenTrue(condition: ReadonlySignal<boolean>): Promise<void> {
  return new Promise((resolve) => {
    const dispose = effect(() => {
      if (condition.value)
        queueMicrotask(() => {
          dispose();
          resolve();
        });
    });
  });
}

/** Resolves once every queued edit has been applied. */
export const editsApplied = () => whenTrue(isQueueEmpty);
