// The game's sections, each as a table or a form.

import type { Grid } from "rust";

import { gameId } from "../state/history";
import { section } from "../state/navigation";
import { view } from "../state/view";
import { Cell } from "./Cell";
import { EngineText } from "./controls";
import { EntryTable } from "./EntryTable";

function KeyForm({ grid }: { grid: Grid }) {
  return (
    <div class="key-form">
      {grid.columns.map((column, at) => {
        const [cell, id] = [grid.rows[0]?.cells[at] ?? { text: "" }, `key-${column.key}`];
        return (
          <div key={column.key}>
            <label for={id}>{column.label}</label>
            <Cell
              id={id}
              section={grid.section}
              rowName={() => ""}
              label={column.label}
              column={column}
              cell={cell}
            />
            <span class={cell.problem ? "has-problem" : "note"}>
              <EngineText text={cell.problem ?? column.help} />
            </span>
          </div>
        );
      })}
    </div>
  );
}

export function Tables() {
  if (!view.value) return null;
  const { grid, sections } = view.value;
  if (!grid)
    return (
      <p>The tables come back once the game's text can be read. Mend it under Rules, or undo.</p>
    );
  const key = gameId.value + grid.section;
  const about = sections.find(({ key }) => key === grid.section)?.about ?? "";
  return (
    <>
      <nav class="sections" aria-label="Tables">
        {sections.map(({ key, label, about }) => (
          <button
            key={key}
            title={about}
            aria-current={key === grid.section}
            onClick={() => (section.value = key)}
          >
            {label}
          </button>
        ))}
      </nav>
      {grid.shape === "keys" ? (
        <KeyForm key={key} grid={grid} />
      ) : (
        <EntryTable key={key} grid={grid} about={about} />
      )}
    </>
  );
}
