// The table of a section that has a row for each ship, gun or goal.

import { useSignal } from "@preact/signals";
import { Fragment } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Grid, Row } from "rust";

import { addRow, pasteCells, removeRow } from "../state/rowActions";
import type { RowId } from "../state/rowIds";
import { view, viewRowIds, viewUpdated } from "../state/view";
import { Cell } from "./Cell";
import { EngineText, ignoreSubmit } from "./controls";
import { ignoreRepeatedClicks, moveInColumn } from "./tableEvents";
import { useLiveEdit } from "./useLiveEdit";
import { WorthCell, WorthHeading, WorthNote } from "./Worth";

/** More rows at once would make each keystroke slow. */
const PAGE_SIZE = 40;

type RowWithId = Row & { id: RowId };

/** The rows whose names contain `filter`. No edit hides a row, or moves it from under the cursor. */
function useFilteredRows(grid: Grid, filter: string): RowWithId[] {
  const rows = grid.rows.map((row) => ({ ...row, id: viewRowIds.value.idOf(grid, row.name) }));
  const positions = useRef(new Map<RowId, number>());
  const position = ({ id }: RowWithId) => positions.current.get(id) ?? positions.current.size;
  const hasFocus = document.activeElement?.closest(".entries");
  if (hasFocus && rows.every(({ id }) => positions.current.has(id)))
    rows.sort((one, other) => position(one) - position(other));
  positions.current = new Map(rows.map(({ id }, at) => [id, at]));
  const hidden = useMemo(() => {
    const others = rows.filter(({ name }) => !name.toLowerCase().includes(filter.toLowerCase()));
    return new Set(others.map(({ id }) => id));
  }, [filter]);
  return rows.filter(({ id }) => !hidden.has(id));
}

interface NameProps {
  grid: Grid;
  row: RowWithId;
  onFocus: () => void;
  onPaste: (event: ClipboardEvent) => void;
}

function NameInput({ grid, row, ...rest }: NameProps) {
  const { text: name, handlers } = useLiveEdit(row.name, (name, rows) => ({
    is: "rename",
    section: grid.section,
    row: rows.nameOf(grid, row.id),
    name,
  }));
  return (
    <input
      value={name}
      aria-label={`Name of ${row.name}`}
      aria-invalid={Boolean(row.problem)}
      class={row.is_new ? "changed" : ""}
      spellcheck={false}
      autocapitalize="off"
      style={{ width: `min(${name.length + 3}ch, 13rem, 32vw)` }}
      title={row.name}
      {...rest}
      {...handlers}
    />
  );
}

const ICONS = { Copy: "M5.5 5.5h8v8h-8zM3 10.5h-.5v-8h8V3", Remove: "M3.5 3.5l9 9m0-9l-9 9" };

function RowButton(props: { action: keyof typeof ICONS; row: string; onClick: () => void }) {
  const { action, row, onClick } = props;
  return (
    <button title={action} aria-label={`${action} ${row}`} onClick={onClick}>
      <svg viewBox="0 0 16 16">
        <path d={ICONS[action]} />
      </svg>
    </button>
  );
}

function focusLastRow(): void {
  const input = document.querySelector<HTMLInputElement>(".entries tbody tr:last-child input");
  input?.focus();
  input?.select();
}

export function EntryTable({ grid, about }: { grid: Grid; about: string }) {
  const { section } = grid;
  const [showsAllColumns, filter, page] = [useSignal(false), useSignal(""), useSignal(0)];
  /** The cell that last had the focus. The column of names is -1. */
  const focus = useSignal<{ row?: RowId; column: number }>({ column: -1 });
  // A column stays once it has shown, so that it cannot vanish from under the cursor.
  const shownKeys = useRef(new Set<string>()).current;
  for (const column of grid.columns) if (column.is_in_use) shownKeys.add(column.key);
  const columns = [...grid.columns.entries()].filter(
    ([, { key }]) => showsAllColumns.value || shownKeys.size < 2 || shownKeys.has(key),
  );
  const filtered = useFilteredRows(grid, filter.value.trim());
  const lastPage = Math.max(Math.ceil(filtered.length / PAGE_SIZE) - 1, 0);
  const currentPage = Math.min(page.value, lastPage);
  const first = PAGE_SIZE * currentPage;
  const rows = filtered.slice(first, first + PAGE_SIZE);
  const isBeforeWorth = (key: string) =>
    section === "ships" && key === "cost" && view.value?.has_worth !== false;
  const rowLabel = (row: Row) =>
    grid.shape === "list" ? `number ${Number(row.name) + 1}` : row.name;

  const keys = ["name", ...columns.map(([, { key }]) => key)];
  const paste = (event: ClipboardEvent, top: number, left: number) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isTextBox = event.target instanceof HTMLInputElement && event.target.type === "text";
    const isOneCell = !/[\t\n]/.test(text.replace(/\r?\n$/, ""));
    if (isOneCell && (isTextBox || text.trim() === "")) return;
    event.preventDefault();
    const below = filtered.slice(top).map(({ id }) => id);
    pasteCells(grid, below, keys.slice(left), text);
  };
  const remove = (row: RowWithId) => {
    ignoreRepeatedClicks();
    removeRow(grid, row.id, rowLabel(row));
  };
  const add = (source?: RowId) => {
    ignoreRepeatedClicks();
    addRow(grid, source);
    [filter.value, page.value] = ["", Infinity];
    void viewUpdated().then(() => requestAnimationFrame(focusLastRow));
  };

  const row = filtered.find(({ id }) => id === focus.value.row);
  const [column, cell] = [grid.columns[focus.value.column], row?.cells[focus.value.column]];
  const problem = cell ? cell.problem : row?.problem;
  const prompt =
    grid.rows.length > 0
      ? "Type in any cell, and the win rates follow."
      : "This game has none yet.";
  const pageButton = (label: string, to: number) => (
    <button type="button" disabled={to < 0 || to > lastPage} onClick={() => (page.value = to)}>
      {label}
    </button>
  );
  return (
    <>
      {(grid.rows.length > PAGE_SIZE || filter.value !== "") && (
        <form class="row" onSubmit={ignoreSubmit}>
          <input
            type="search"
            placeholder="Find by name"
            aria-label="Find by name"
            value={filter.value}
            onInput={(event) => (filter.value = event.currentTarget.value)}
          />
          {pageButton("Earlier", currentPage - 1)}
          {pageButton("Later", currentPage + 1)}
          <span class="note">
            {Math.min(first + 1, filtered.length)} to {first + rows.length} of {filtered.length}
          </span>
        </form>
      )}
      <div class="scroll" hidden={grid.rows.length === 0}>
        <table class="entries" onKeyDown={moveInColumn}>
          <thead>
            <tr>
              <th scope="col">{grid.shape === "entries" ? "Name" : "No."}</th>
              {columns.map(([, { key, label, help, is_number }]) => (
                <Fragment key={key}>
                  <th scope="col" title={help} class={is_number ? "figure" : ""}>
                    {label}
                  </th>
                  {isBeforeWorth(key) && <WorthHeading />}
                </Fragment>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {rows.map((row, rowIndex) => (
              <tr key={row.id}>
                <th scope="row">
                  {grid.shape === "entries" ? (
                    <NameInput
                      grid={grid}
                      row={row}
                      onFocus={() => (focus.value = { row: row.id, column: -1 })}
                      onPaste={(event) => paste(event, first + rowIndex, 0)}
                    />
                  ) : (
                    Number(row.name) + 1
                  )}
                </th>
                {columns.map(([at, column], columnIndex) => (
                  <Fragment key={column.key}>
                    <td class={column.is_number ? "figure" : ""}>
                      <Cell
                        section={section}
                        rowName={(rows) => rows.nameOf(grid, row.id)}
                        label={`${column.label} of ${rowLabel(row)}`}
                        column={column}
                        cell={row.cells[at] ?? { text: "" }}
                        onFocus={() => (focus.value = { row: row.id, column: at })}
                        onPaste={(event) => paste(event, first + rowIndex, columnIndex + 1)}
                      />
                      {row.cells[at]?.total && (
                        <small class="total" title={row.cells[at].total}>
                          {row.cells[at].total}
                        </small>
                      )}
                    </td>
                    {isBeforeWorth(column.key) && <WorthCell row={row.name} />}
                  </Fragment>
                ))}
                <td class="actions">
                  <RowButton action="Copy" row={rowLabel(row)} onClick={() => add(row.id)} />
                  <RowButton action="Remove" row={rowLabel(row)} onClick={() => remove(row)} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {section === "ships" && <WorthNote />}
      <p class={`hint ${problem ? "has-problem" : ""}`} aria-live="polite">
        {column && cell && <b>{column.label}: </b>}
        <EngineText text={problem ?? (cell && column?.help) ?? `${about} ${prompt}`} />
        {cell?.kept_text !== undefined && (
          <span class="kept-value">The kept version has {cell.kept_text || "a blank"}.</span>
        )}
      </p>
      <div class="space-between">
        <button onClick={() => add()}>Add a row</button>
        <label hidden={grid.rows.length === 0}>
          <input
            type="checkbox"
            checked={showsAllColumns.value}
            onChange={(event) => (showsAllColumns.value = event.currentTarget.checked)}
          />{" "}
          Every column
        </label>
      </div>
    </>
  );
}
