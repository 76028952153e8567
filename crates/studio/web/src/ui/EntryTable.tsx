// A section with a row for each ship, gun or goal.

import { useSignal } from "@preact/signals";
import { Fragment } from "preact";
import { useRef } from "preact/hooks";
import type { Grid, Row } from "rust";

import { edit, inView, view } from "../state/desk";
import { leaps } from "../state/history";
import { notice } from "../state/notices";
import { openText } from "../state/transfer";
import { Cell } from "./Cell";
import { Told } from "./Problems";
import { useTyping } from "./useTyping";
import { WorthCell, WorthHeading, WorthNote } from "./Worth";

/** More rows at once would make each keystroke slow. */
const MOST_ROWS = 40;

/** Up, down and Enter move within a column, as in a spreadsheet. */
function onKey(event: KeyboardEvent): void {
  const step = { ArrowUp: -1, ArrowDown: 1, Enter: event.shiftKey ? -1 : 1 }[event.key];
  if (!step || !(event.target instanceof HTMLInputElement)) return;
  const [cell, row] = [
    event.target.closest<HTMLTableCellElement>("td, th"),
    event.target.closest("tr"),
  ];
  const next = step < 0 ? row?.previousElementSibling : row?.nextElementSibling;
  const field = next?.children[cell?.cellIndex ?? 0]?.querySelector<HTMLElement>("input, select");
  if (!field) return;
  event.preventDefault();
  field.focus();
}

function Name({ section, row, onFocus }: { section: string; row: Row; onFocus: () => void }) {
  const { value: name, handlers } = useTyping(row.name, (name, row) => ({
    is: "rename",
    section,
    row,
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
      onFocus={onFocus}
      {...handlers}
      onPaste={(event) => {
        const text = event.clipboardData?.getData("text/plain") ?? "";
        if (!text.trim().includes("\n")) return;
        event.preventDefault();
        void openText(text, true);
      }}
    />
  );
}

export function EntryTable({ grid, about }: { grid: Grid; about: string }) {
  const { section } = grid;
  const [showsAll, sought, page] = [useSignal(false), useSignal(""), useSignal(0)];
  const focus = useSignal<[string, number] | null>(null);
  // A column stays once it has shown, so that it cannot go from under the cursor.
  const used = useRef(new Set<string>()).current;
  for (const column of grid.columns) if (column.is_in_use) used.add(column.key);
  const columns = [...grid.columns.entries()].filter(
    ([, { key }]) => showsAll.value || used.size < 2 || used.has(key),
  );
  const found = grid.rows.filter(({ name }) =>
    name.toLowerCase().includes(sought.value.trim().toLowerCase()),
  );
  const first =
    MOST_ROWS * Math.min(page.value, Math.max(Math.ceil(found.length / MOST_ROWS) - 1, 0));
  const rows = found.slice(first, first + MOST_ROWS);
  const isBeforeWorth = (key: string) =>
    section === "ships" && key === "cost" && view.value?.has_worth !== false;
  const called = (row: Row) =>
    grid.shape === "list" ? `number ${Number(row.name) + 1}` : row.name;

  const pasteBlock = (event: ClipboardEvent, top: number, left: number) => {
    const text = (event.clipboardData?.getData("text/plain") ?? "").replace(/\r?\n$/, "");
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    const block = text.split(/\r?\n/).map((line) => line.split("\t"));
    if (
      top + block.length > found.length ||
      block.some((line) => left + line.length > columns.length)
    ) {
      notice.value = {
        title: "Those cells do not fit there, so nothing was pasted.",
        lines: ["To paste a whole table with its header, use Open."],
        problems: [],
      };
      return;
    }
    const cells = block.flatMap((line, down) =>
      line.map((typed, across): [string, string, string] => [
        found[top + down]?.name ?? "",
        columns[left + across]?.[1].key ?? "",
        typed,
      ]),
    );
    edit({ is: "type", section, cells });
    leaps.value++;
  };
  const add = (like: string | null) => {
    edit({ is: "add", section, like });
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

  const row = grid.rows.find(({ name }) => name === focus.value?.[0]);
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
        <table class="entries" onKeyDown={onKey}>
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
              <tr key={first + down}>
                <th scope="row">
                  {grid.shape === "entries" ? (
                    <Name
                      section={section}
                      row={row}
                      onFocus={() => (focus.value = [row.name, -1])}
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
                        row={row.name}
                        label={`${column.label} of ${called(row)}`}
                        column={column}
                        cell={row.cells[at] ?? { text: "" }}
                        onFocus={() => (focus.value = [row.name, at])}
                        onPaste={(event) => pasteBlock(event, first + down, across)}
                      />
                    </td>
                    {isBeforeWorth(column.key) && <WorthCell row={row.name} />}
                  </Fragment>
                ))}
                <td class="actions">
                  <button
                    title="Copy"
                    aria-label={`Copy ${called(row)}`}
                    onClick={() => add(row.name)}
                  >
                    <svg viewBox="0 0 16 16">
                      <path d="M5.5 5.5h8v8h-8zM3 10.5h-.5v-8h8V3" />
                    </svg>
                  </button>
                  <button
                    title="Remove"
                    aria-label={`Remove ${called(row)}`}
                    onClick={() => edit({ is: "remove", section, row: row.name })}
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
        <button onClick={() => add(null)}>Add a row</button>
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
