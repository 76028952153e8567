// Adds, removes and pastes into the rows of a table.

import { editorWorker } from "./editorWorker";
import { type LazyEdits, queueEdit, unwrap } from "./editQueue";
import { draftEpoch, undo } from "./history";
import { notice } from "./notices";
import { openText } from "./openFiles";
import type { RowId, Table } from "./rowIds";

/** Adds a copy of the row `source`, or else a plain row. */
export function addRow(table: Table, source?: RowId): void {
  const { section } = table;
  queueEdit((rows) => [{ is: "add", section, like: source ? rows.nameOf(table, source) : null }]);
}

export function removeRow(table: Table, id: RowId, label: string): void {
  const edits: LazyEdits = (rows) => {
    const row = rows.findName(table, id);
    return row === undefined ? [] : [{ is: "remove", section: table.section, row }];
  };
  queueEdit(edits, undefined, () => {
    notice.value = { title: `Removed ${label}.`, action: { label: "Put it back", onClick: undo } };
  });
}

/** `ids` and `columns` start at the cell with the cursor, and go down and to the right. */
export function pasteCells(table: Table, ids: RowId[], columns: string[], text: string): void {
  queueEdit(async (rowIds, work) => {
    const rows = ids.flatMap((id) => rowIds.findName(table, id) ?? []);
    const paste = { section: table.section, text, rows, columns };
    const pasted = unwrap(await editorWorker.call("paste", [work, paste]));
    if (pasted.is === "edits") return pasted.edits;
    void openText(text, true);
    return [];
  });
  draftEpoch.value++;
}
