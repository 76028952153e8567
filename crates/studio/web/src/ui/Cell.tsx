// One cell of a game's table. Each keystroke in it is an edit.

import type { Column, GridCell } from "rust";

import type { RowIds } from "../state/rowIds";
import { VERBATIM } from "./controls";
import { useLiveEdit } from "./useLiveEdit";

interface Props {
  section: string;
  /** Gives the name that the cell's row has when an edit is applied. */
  rowName: (rows: RowIds) => string;
  label: string;
  column: Column;
  cell: GridCell;
  id?: string;
  onFocus?: () => void;
  onPaste?: (event: ClipboardEvent) => void;
}

export function Cell({ section, rowName, label, column, cell, ...rest }: Props) {
  const { text, setValue, handlers } = useLiveEdit(cell.text, (typed, rows) => ({
    is: "type",
    section,
    cells: [[rowName(rows), column.key, typed]],
  }));
  const shared = {
    ...rest,
    "aria-label": label,
    "aria-invalid": cell.problem !== undefined,
    class: cell.kept_text === undefined ? "" : "changed",
    title:
      cell.problem ??
      (cell.kept_text === undefined ? undefined : `Kept version: ${cell.kept_text || "blank"}`),
  };
  if (column.is_switch && !cell.problem) {
    return (
      <input
        {...shared}
        type="checkbox"
        checked={text === "true"}
        onChange={(event) => setValue(String(event.currentTarget.checked))}
      />
    );
  }
  if (column.choices.length > 0) {
    return (
      <select {...shared} value={text} onChange={(event) => setValue(event.currentTarget.value)}>
        {[...new Set([...column.choices, text])].map((choice) => (
          <option key={choice} value={choice}>
            {choice}
          </option>
        ))}
      </select>
    );
  }
  const width = Math.min(Math.max(text.length * (column.is_number ? 1 : 0.85), 2), 40);
  return (
    <input
      {...shared}
      value={text}
      {...VERBATIM}
      style={{ minWidth: `calc(${width}ch + 0.9rem)` }}
      {...handlers}
      onFocus={(event) => {
        event.currentTarget.select();
        rest.onFocus?.();
      }}
    />
  );
}
