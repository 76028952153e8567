// Gives each row of a table an ID that no rename, removal or filter changes.
//
// A game is only its text, where a row has just a name, or in a list a number. So an ID is the name that the
// row first had, after the length that the log of renames and removals had then. Replaying the rest of the log
// gives the row's current name.

import type { TableEdit, Grid } from "rust";

export type RowId = `${number}:${string}`;
export type Table = Pick<Grid, "section" | "shape">;

/** A rename of a row, or its removal if there is no `to`. */
interface RowChange {
  section: string;
  from: string;
  to?: string;
}

/** Names that differ only in letter case are the same name. */
function foldCase(name: string): string {
  return name.trim().toLowerCase().normalize();
}

/** The row IDs of one version of a game. */
export class RowIds {
  constructor(private readonly log: readonly RowChange[] = []) {}

  /** The IDs of the version that an edit gives. */
  after(edit: TableEdit): RowIds {
    if (edit.is !== "rename" && edit.is !== "remove") return this;
    const [from, to] = [foldCase(edit.row), edit.is === "rename" ? foldCase(edit.name) : undefined];
    return from === to ? this : new RowIds([...this.log, { section: edit.section, from, to }]);
  }

  idOf(table: Table, row: string): RowId {
    let name = foldCase(row);
    for (const [at, { section, from, to }] of [...this.log.entries()].reverse()) {
      if (section !== table.section) continue;
      if (table.shape === "list") name = Number(name) < Number(from) ? name : `${Number(name) + 1}`;
      else if (name === to) name = from;
      else if (name === from) return `${at + 1}:${name}`;
    }
    return `0:${name}`;
  }

  /** The name by which an edit can find the row, or `undefined` if the row was removed. */
  findName(table: Table, id: RowId): string | undefined {
    let name: string | undefined = id.slice(id.indexOf(":") + 1);
    for (const { section, from, to } of this.log.slice(parseInt(id))) {
      if (section !== table.section || name === undefined) continue;
      if (name === from) name = to;
      else if (table.shape === "list" && Number(name) > Number(from)) name = `${Number(name) - 1}`;
    }
    return name;
  }

  /** Like `findName`, but throws if the row was removed. */
  nameOf(table: Table, id: RowId): string {
    const name = this.findName(table, id);
    if (name === undefined) throw new Error("That row is no longer in the game");
    return name;
  }
}
