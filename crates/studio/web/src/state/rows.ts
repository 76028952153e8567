// What can be done to whole rows of a table.

import { desk, edit, type Plan, Refusal } from "./desk";
import { leaps, undo } from "./history";
import { notice } from "./notices";
import type { RowId, Table } from "./rowIds";
import { openText } from "./transfer";

/** Adds a copy of the row `like`, or else a plain row. */
export function addRow(table: Table, like?: RowId): void {
  const { section } = table;
  edit((rows) => [{ is: "add", section, like: like ? rows.nameOf(table, like) : null }]);
}

export function removeRow(table: Table, id: RowId, called: string): void {
  const plan: Plan = (rows) => {
    const row = rows.find(table, id);
    return row === undefined ? [] : [{ is: "remove", section: table.section, row }];
  };
  edit(plan, undefined, () => {
    notice.value = { title: `Removed ${called}.`, action: { label: "Put it back", act: undo } };
  });
}

/** `ids` and `columns` start at the cell with the cursor, and go down and to the right. */
export function pasteCells(table: Table, ids: RowId[], columns: string[], text: string): void {
  edit(async (rowIds, work) => {
    const rows = ids.flatMap((id) => rowIds.find(table, id) ?? []);
    const pasted = await desk.call("paste", [
      work,
      { section: table.section, text, rows, columns },
    ]);
    if ("problems" in pasted) throw new Refusal(pasted.problems);
    if (pasted.done.is === "edits") return pasted.done.edits;
    void openText(text, true);
    return [];
  });
  leaps.value++;
}
