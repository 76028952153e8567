// One cell of a game's table. Each keystroke in it is an edit.

import type { Column, GridCell } from "rust";

import type { RowIds } from "../state/rowIds";
import { useTyping } from "./useTyping";

interface Props {
  section: string;
  /** Gives the name that its row has when an edit is made. */
  row: (rows: RowIds) => string;
  label: string;
  column: Column;
  cell: GridCell;
  id?: string;
  onFocus?: () => void;
  onPaste?: (event: ClipboardEvent) => void;
}

export function Cell({ section, row, label, column, cell, ...rest }: Props) {
  const {
    value: text,
    choose,
    handlers,
  } = useTyping(cell.text, (typed, rows) => ({
    is: "type",
    section,
    cells: [[row(rows), column.key, typed]],
  }));
  const shared = {
    ...rest,
    "aria-label": label,
    "aria-invalid": cell.problem !== undefined,
    class: cell.was === undefined ? "" : "changed",
    title:
      cell.problem ?? (cell.was === undefined ? undefined : `Kept version: ${cell.was || "blank"}`),
  };
  if (column.is_switch && !cell.problem) {
    return (
      <input
        {...shared}
        type="checkbox"
        checked={text === "true"}
        onChange={(event) => choose(String(event.currentTarget.checked))}
      />
    );
  }
  if (column.choices.length > 0) {
    return (
      <select {...shared} value={text} onChange={(event) => choose(event.currentTarget.value)}>
        {[...new Set([...column.choices, text])].map((choice) => (
          <option key={choice} value={choice}>
            {choice}
          </option>
        ))}
      </select>
    );
  }
  return (
    <input
      {...shared}
      value={text}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      style={{
        minWidth: `calc(${Math.min(Math.max(text.length * (column.is_number ? 1 : 0.85), 2), 40)}ch + 0.9rem)`,
      }}
      {...handlers}
      onFocus={(event) => {
        event.currentTarget.select();
        rest.onFocus?.();
      }}
    />
  );
}
