// One cell of a game's table. Each keystroke in it is an edit.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Column, GridCell } from "rust";

import { edit, settled } from "../state/desk";
import { leaps } from "../state/history";

interface Props {
  section: string;
  row: string;
  label: string;
  column: Column;
  cell: GridCell;
  id?: string;
  onFocus?: () => void;
  onPaste?: (event: ClipboardEvent) => void;
}

export function Cell({ section, row, label, column, cell, ...rest }: Props) {
  // What is being typed stays as it is typed, until the cell is left or the game leaps.
  const typed = useSignal<{ text: string; leap: number } | null>(null);
  const visit = useRef({ before: cell.text });
  const text = typed.value?.leap === leaps.value ? typed.value.text : cell.text;
  const type = (text: string, run?: unknown) => {
    typed.value = { text, leap: leaps.peek() };
    edit({ is: "type", section, cells: [[row, column.key, text]] }, run);
  };
  const leave = () => {
    const left = typed.peek();
    void settled().then(() => {
      if (typed.peek() === left) typed.value = null;
    });
  };
  const choose = (text: string) => {
    type(text);
    leave();
  };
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
      onInput={(event) => type(event.currentTarget.value, visit.current)}
      onBlur={leave}
      onFocus={(event) => {
        visit.current = { before: text };
        event.currentTarget.select();
        rest.onFocus?.();
      }}
      onKeyDown={(event) => {
        if (event.key === "Escape" && text !== visit.current.before)
          type(visit.current.before, visit.current);
      }}
    />
  );
}
