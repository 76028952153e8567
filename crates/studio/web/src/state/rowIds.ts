// Gives each row of a table an ID that no rename, removal or filter changes.
//
// A game is only its text, where a row has just a name, or in a list a number. So an ID is the name that the
// row first had, with how many renames and removals had been made by then. Those since give its name now.

import type { Edit, Grid } from "rust";

export type RowId = `${number}:${string}`;
export type Table = Pick<Grid, "section" | "shape">;

/** With no `to`, the row was removed. */
interface Move {
  section: string;
  from: string;
  to?: string;
}

/** Letter case does not tell names apart. */
function fold(name: string): string {
  return name.trim().toLowerCase().normalize();
}

/** The IDs of one version of a game. */
export class RowIds {
  constructor(private readonly moves: readonly Move[] = []) {}

  /** The IDs of the version that an edit gives. */
  after(edit: Edit): RowIds {
    if (edit.is !== "rename" && edit.is !== "remove") return this;
    const [from, to] = [fold(edit.row), edit.is === "rename" ? fold(edit.name) : undefined];
    return from === to ? this : new RowIds([...this.moves, { section: edit.section, from, to }]);
  }

  idOf(table: Table, row: string): RowId {
    let name = fold(row);
    for (const [at, { section, from, to }] of [...this.moves.entries()].reverse()) {
      if (section !== table.section) continue;
      if (table.shape === "list") name = Number(name) < Number(from) ? name : `${Number(name) + 1}`;
      else if (name === to) name = from;
      else if (name === from) return `${at + 1}:${name}`;
    }
    return `0:${name}`;
  }

  /** The name by which an edit can find the row. A row that was removed has none. */
  find(table: Table, id: RowId): string | undefined {
    let name: string | undefined = id.slice(id.indexOf(":") + 1);
    for (const { section, from, to } of this.moves.slice(parseInt(id))) {
      if (section !== table.section || name === undefined) continue;
      if (name === from) name = to;
      else if (table.shape === "list" && Number(name) > Number(from)) name = `${Number(name) - 1}`;
    }
    return name;
  }

  /** The same, for an edit that cannot do without the row. */
  nameOf(table: Table, id: RowId): string {
    const name = this.find(table, id);
    if (name === undefined) throw new Error("That row is no longer in the game");
    return name;
  }
}
