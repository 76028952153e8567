// The edit queue and the view. The test plays the editor worker.

import type { TableEdit } from "rust";
import { expect, test, vi } from "vitest";

import type { Table } from "../src/state/rowIds";
import { advanceTime, pendingCalls, reply, projectOf } from "./fakes";

const SHIPS: Table = { section: "ships", shape: "entries" };
const RENAME: TableEdit = { is: "rename", section: "ships", row: "skiff", name: "tern" };
const REJECTION = { problems: [{ message: "That is not a number" }] };

function typeHp(text: string, row = "skiff"): TableEdit {
  return { is: "type", section: "ships", cells: [[row, "hp", text]] };
}

async function load() {
  const history = await import("../src/state/history");
  history.startNewGame({ ...projectOf("start"), kept: "kept" });
  const { notice } = await import("../src/state/notices");
  const [queue, view] = [await import("../src/state/editQueue"), await import("../src/state/view")];
  return { ...history, ...queue, ...view, notice };
}

/** Checks that the worker has exactly one such call pending, with this game text and second argument. */
async function expectCall(name: "edit" | "view", text: string, argument: TableEdit | string) {
  const calls = (await pendingCalls(name)).map(({ call }) => call.args);
  expect(calls).toMatchObject([[{ text }, argument]]);
}

test("edits are applied one at a time, each to the result of the one before", async () => {
  const [page, onApplied] = [await load(), vi.fn()];
  page.queueEdit(typeHp("1"));
  page.queueEdit(typeHp("2"));
  void page.editsApplied().then(onApplied);
  await expectCall("edit", "start", typeHp("1"));
  await reply("edit", { done: "first" });
  await expectCall("edit", "first", typeHp("2"));
  expect(onApplied).not.toHaveBeenCalled();
  await reply("edit", { done: "second" });
  expect([page.work.value.text, onApplied.mock.calls.length]).toEqual(["second", 1]);
  page.undo();
  expect(page.work.value.text).toBe("first");
});

test("the keystrokes of a group start from the same game, skip ahead, and are one step", async () => {
  const [page, group] = [await load(), {}];
  for (const text of ["1", "12", "123"]) page.queueEdit(typeHp(text), group);
  await reply("edit", { done: "hp = 1" });
  await expectCall("edit", "start", typeHp("123"));
  await reply("edit", { done: "hp = 123" });
  expect(page.work.value.text).toBe("hp = 123");
  page.undo();
  expect([page.work.value.text, page.canUndo.value]).toEqual(["start", false]);
});

test("a rejected keystroke takes back its group, and shows no notice yet", async () => {
  const [page, group] = [await load(), {}];
  for (const text of ["1", "1x"]) page.queueEdit(typeHp(text), group);
  await reply("edit", { done: "hp = 1" });
  await reply("edit", REJECTION);
  expect([page.work.value.text, page.canUndo.value]).toEqual(["start", false]);
  expect([group, page.notice.value]).toMatchObject([REJECTION, null]);
});

test("a step of several edits is applied whole or not at all", async () => {
  const [page, onChanged] = [await load(), vi.fn()];
  page.queueEdit(() => [typeHp("1"), typeHp("x")], undefined, onChanged);
  await reply("edit", { done: "hp = 1" });
  await reply("edit", REJECTION);
  expect(page.work.value.text).toBe("start");
  expect(page.notice.value).toMatchObject(REJECTION);
  expect(onChanged).not.toHaveBeenCalled();
});

test("a rename reaches the kept version, and the edits that were queued behind it", async () => {
  const page = await load();
  const id = page.rowIdsOf(page.work.value).idOf(SHIPS, "skiff");
  page.queueEdit(RENAME);
  page.queueEdit((rows) => [typeHp("1", rows.nameOf(SHIPS, id))]);
  await reply("edit", { done: "renamed" });
  await expectCall("edit", "kept", RENAME);
  await reply("edit", { done: "kept and renamed" });
  expect(page.work.value).toMatchObject({ text: "renamed", kept: "kept and renamed" });
  await expectCall("edit", "renamed", typeHp("1", "tern"));
});

test("a row keeps its ID in a version that was typed as text", async () => {
  const page = await load();
  const id = page.rowIdsOf(page.work.value).idOf(SHIPS, "skiff");
  page.queueEdit(RENAME);
  await reply("edit", { done: "renamed" });
  await reply("edit", REJECTION);
  page.commit({ ...page.work.value, text: "typed" });
  expect(page.rowIdsOf(page.work.value).idOf(SHIPS, "tern")).toBe(id);
  expect(page.work.value.kept).toBe("kept");
});

test("an edit is applied again if the game changed while the worker was busy", async () => {
  const page = await load();
  page.queueEdit(typeHp("1"));
  page.commit(projectOf("changed"));
  await reply("edit", { done: "out of date" });
  expect(page.work.value.text).toBe("changed");
  await expectCall("edit", "changed", typeHp("1"));
});

test("an edit never reaches a game that was opened after it", async () => {
  const page = await load();
  page.queueEdit(typeHp("1"));
  page.startNewGame(projectOf("another"));
  await reply("edit", { done: "edited" });
  expect([page.work.value.text, page.isQueueEmpty.value]).toEqual(["another", true]);
});

test("the view skips the versions that come and go while it is being fetched", async () => {
  const page = await load();
  page.keepViewCurrent();
  for (const text of ["skipped", "latest"]) page.commit(projectOf(text));
  await reply("view", { hash: "of start" });
  expect([page.view.value?.hash, page.isViewCurrent.value]).toEqual(["of start", false]);
  await expectCall("view", "latest", "ships");
  await reply("view", { hash: "of latest" });
  expect([page.view.value?.hash, page.isViewCurrent.value]).toEqual(["of latest", true]);
  page.startNewGame(projectOf("another"));
  expect(page.view.value).toBeNull();
});

test("a game that crashes the worker gives a view with that problem", async () => {
  const page = await load();
  page.keepViewCurrent();
  for (let crashes = 0; crashes < 3; crashes++) (await pendingCalls("view"))[0]?.worker.crash();
  await advanceTime();
  expect(page.view.value?.problems[0]?.message).toContain("out of memory");
});
