// A section with a row for each ship, gun or goal.

import { useSignal } from "@preact/signals";
import { Fragment } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Grid, Row } from "rust";

import { inView, rowIds, view } from "../state/desk";
import type { RowId } from "../state/rowIds";
import { addRow, pasteCells, removeRow } from "../state/rows";
import { Cell } from "./Cell";
import { ignoreRepeatedClicks, moveInColumn } from "./events";
import { Told } from "./Problems";
import { useTyping } from "./useTyping";
import { WorthCell, WorthHeading, WorthNote } from "./Worth";

/** More rows at once would make each keystroke slow. */
const MOST_ROWS = 40;

type KnownRow = Row & { id: RowId };

/** The rows that a search finds. No edit hides a row or moves it from under the cursor. */
function useFoundRows(grid: Grid, sought: string): KnownRow[] {
  const rows = grid.rows.map((row) => ({ ...row, id: rowIds.value.idOf(grid, row.name) }));
  const places = useRef(new Map<RowId, number>());
  const place = ({ id }: KnownRow) => places.current.get(id) ?? places.current.size;
  const isInUse = document.activeElement?.closest(".entries");
  if (isInUse && rows.every(({ id }) => places.current.has(id)))
    rows.sort((one, other) => place(one) - place(other));
  places.current = new Map(rows.map(({ id }, at) => [id, at]));
  const hidden = useMemo(() => {
    const others = rows.filter(({ name }) => !name.toLowerCase().includes(sought.toLowerCase()));
    return new Set(others.map(({ id }) => id));
  }, [sought]);
  return rows.filter(({ id }) => !hidden.has(id));
}

interface NameProps {
  grid: Grid;
  row: KnownRow;
  onFocus: () => void;
  onPaste: (event: ClipboardEvent) => void;
}

function Name({ grid, row, ...rest }: NameProps) {
  const { value: name, handlers } = useTyping(row.name, (name, rows) => ({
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

export function EntryTable({ grid, about }: { grid: Grid; about: string }) {
  const { section } = grid;
  const [showsAll, sought, page] = [useSignal(false), useSignal(""), useSignal(0)];
  const focus = useSignal<[RowId, number] | null>(null);
  // A column stays once it has shown, so that it cannot go from under the cursor.
  const used = useRef(new Set<string>()).current;
  for (const column of grid.columns) if (column.is_in_use) used.add(column.key);
  const columns = [...grid.columns.entries()].filter(
    ([, { key }]) => showsAll.value || used.size < 2 || used.has(key),
  );
  const found = useFoundRows(grid, sought.value.trim());
  const first =
    MOST_ROWS * Math.min(page.value, Math.max(Math.ceil(found.length / MOST_ROWS) - 1, 0));
  const rows = found.slice(first, first + MOST_ROWS);
  const isBeforeWorth = (key: string) =>
    section === "ships" && key === "cost" && view.value?.has_worth !== false;
  const called = (row: Row) =>
    grid.shape === "list" ? `number ${Number(row.name) + 1}` : row.name;

  const keys = ["name", ...columns.map(([, { key }]) => key)];
  const paste = (event: ClipboardEvent, top: number, left: number) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isTextBox = event.target instanceof HTMLInputElement && event.target.type === "text";
    const isOneCell = !/[\t\n]/.test(text.replace(/\r?\n$/, ""));
    if (isOneCell && (isTextBox || text.trim() === "")) return;
    event.preventDefault();
    const below = found.slice(top).map(({ id }) => id);
    pasteCells(grid, below, keys.slice(left), text);
  };
  const remove = (row: KnownRow) => {
    ignoreRepeatedClicks();
    removeRow(grid, row.id, called(row));
  };
  const add = (like?: RowId) => {
    ignoreRepeatedClicks();
    addRow(grid, like);
    [sought.value, page.value] = ["", Infinity];
    void inView().then(() =>
      requestAnimationFrame(() => {
        const first = document.querySelector<HTMLInputElement>(
          ".entries tbody tr:last-child input",
        );
        first?.focus();
        first?.select();
      }),
    );
  };

  const row = found.find(({ id }) => id === focus.value?.[0]);
  const [column, cell] = [grid.columns[focus.value?.[1] ?? -1], row?.cells[focus.value?.[1] ?? -1]];
  const problem = cell ? cell.problem : row?.problem;
  return (
    <>
      {(grid.rows.length > MOST_ROWS || sought.value !== "") && (
        <form class="row" onSubmit={(event) => event.preventDefault()}>
          <input
            type="search"
            placeholder="Find by name"
            aria-label="Find by name"
            value={sought.value}
            onInput={(event) => (sought.value = event.currentTarget.value)}
          />
          <button
            type="button"
            disabled={first === 0}
            onClick={() => (page.value = first / MOST_ROWS - 1)}
          >
            Earlier
          </button>
          <button
            type="button"
            disabled={first + MOST_ROWS >= found.length}
            onClick={() => (page.value = first / MOST_ROWS + 1)}
          >
            Later
          </button>
          <span class="note">
            {Math.min(first + 1, found.length)} to {first + rows.length} of {found.length}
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
            {rows.map((row, down) => (
              <tr key={row.id}>
                <th scope="row">
                  {grid.shape === "entries" ? (
                    <Name
                      grid={grid}
                      row={row}
                      onFocus={() => (focus.value = [row.id, -1])}
                      onPaste={(event) => paste(event, first + down, 0)}
                    />
                  ) : (
                    Number(row.name) + 1
                  )}
                </th>
                {columns.map(([at, column], across) => (
                  <Fragment key={column.key}>
                    <td class={column.is_number ? "figure" : ""}>
                      <Cell
                        section={section}
                        row={(rows) => rows.nameOf(grid, row.id)}
                        label={`${column.label} of ${called(row)}`}
                        column={column}
                        cell={row.cells[at] ?? { text: "" }}
                        onFocus={() => (focus.value = [row.id, at])}
                        onPaste={(event) => paste(event, first + down, across + 1)}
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
                  <button
                    title="Copy"
                    aria-label={`Copy ${called(row)}`}
                    onClick={() => add(row.id)}
                  >
                    <svg viewBox="0 0 16 16">
                      <path d="M5.5 5.5h8v8h-8zM3 10.5h-.5v-8h8V3" />
                    </svg>
                  </button>
                  <button
                    title="Remove"
                    aria-label={`Remove ${called(row)}`}
                    onClick={() => remove(row)}
                  >
                    <svg viewBox="0 0 16 16">
                      <path d="M3.5 3.5l9 9m0-9l-9 9" />
                    </svg>
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {section === "ships" && <WorthNote />}
      <p class={`hint ${problem ? "amiss" : ""}`} aria-live="polite">
        {column && cell && <b>{column.label}: </b>}
        <Told
          text={
            problem ??
            (cell && column?.help) ??
            `${about} ${grid.rows.length > 0 ? "Type in any cell, and the win rates follow." : "This game has none yet."}`
          }
        />
        {cell?.was !== undefined && (
          <span class="was">The kept version has {cell.was || "a blank"}.</span>
        )}
      </p>
      <div class="spread">
        <button onClick={() => add()}>Add a row</button>
        <label hidden={grid.rows.length === 0}>
          <input
            type="checkbox"
            checked={showsAll.value}
            onChange={(event) => (showsAll.value = event.currentTarget.checked)}
          />{" "}
          Every column
        </label>
      </div>
    </>
  );
}
