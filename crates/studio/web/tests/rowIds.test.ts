import type { TableEdit } from "rust";
import { expect, test } from "vitest";

import { RowIds, type Table } from "../src/state/rowIds";

const SHIPS: Table = { section: "ships", shape: "entries" };
const GOALS: Table = { section: "goals", shape: "list" };
const INITIAL = new RowIds();

function rename(row: string, name: string, section = "ships"): TableEdit {
  return { is: "rename", section, row, name };
}

function remove(row: string, section = "ships"): TableEdit {
  return { is: "remove", section, row };
}

function after(...edits: TableEdit[]): RowIds {
  return edits.reduce((ids, edit) => ids.after(edit), INITIAL);
}

test("a row keeps its ID through renames", () => {
  const id = INITIAL.idOf(SHIPS, "skiff");
  const ids = after(rename("skiff", "Tern"), rename("Tern", "Auk"));
  expect([ids.idOf(SHIPS, "Auk"), ids.nameOf(SHIPS, id)]).toEqual([id, "auk"]);
  expect(INITIAL.nameOf(SHIPS, id)).toBe("skiff");
});

test("two rows that swap names keep their own IDs", () => {
  const ids = after(rename("a", "spare"), rename("b", "a"), rename("spare", "b"));
  expect(ids.idOf(SHIPS, "b")).toBe(INITIAL.idOf(SHIPS, "a"));
  expect(ids.nameOf(SHIPS, INITIAL.idOf(SHIPS, "b"))).toBe("a");
});

test("a removed row has no name", () => {
  const [id, ids] = [INITIAL.idOf(SHIPS, "skiff"), after(remove("skiff"))];
  expect(ids.findName(SHIPS, id)).toBeUndefined();
  expect(() => ids.nameOf(SHIPS, id)).toThrow("no longer in the game");
});

test.each([remove("skiff"), rename("skiff", "tern")])(
  "a new row that takes a name freed by $is gets a new ID",
  (edit) => {
    const ids = after(edit);
    const id = ids.idOf(SHIPS, "skiff");
    expect(id).not.toBe(INITIAL.idOf(SHIPS, "skiff"));
    expect(ids.nameOf(SHIPS, id)).toBe("skiff");
  },
);

test("removals from a list renumber the items below them", () => {
  const initial = Array.from({ length: 12 }, (_, at) => INITIAL.idOf(GOALS, `${at}`));
  const ids = after(remove("2", "goals"), remove("2", "goals"));
  expect(initial.map((id) => ids.findName(GOALS, id) ?? "-").join("")).toBe("01--23456789");
  expect([ids.idOf(GOALS, "1"), ids.idOf(GOALS, "9")]).toEqual([initial[1], initial[11]]);
});

test("an edit to another section changes no ID", () => {
  const id = INITIAL.idOf(SHIPS, "light");
  const ids = after(rename("light", "swivel", "guns"), remove("light", "crews"));
  expect([ids.idOf(SHIPS, "light"), ids.nameOf(SHIPS, id)]).toEqual([id, "light"]);
});

test("letter case, outer spaces and Unicode forms do not tell names apart", () => {
  expect(INITIAL.idOf(SHIPS, " PE\u0301TREL ")).toBe(INITIAL.idOf(SHIPS, "pétrel"));
  expect(after(rename("skiff", "Skiff"))).toBe(INITIAL);
});
