// One question about one game, and the worker that holds its answer for downloads.

import type { Asked, Told, Work } from "rust";

import { Fighters, type Run } from "./fighters";
import { Hand } from "./hand";
import type { Upload } from "./protocol";

/** Past this many, the least recently used idle workers are ended, to free their memory. */
const MOST_DRIVERS = 4;

/** All that an answer depends on. */
export interface Query {
  work: Work;
  asked: Asked;
  uploads: Upload[];
}
export type Watching = Pick<Run, "signal" | "progress">;

/** Apart from those of the map, so that an edit never waits behind a long search. */
let fighters: Fighters | undefined;
/** The studies that have a worker, the least recently used first. */
const recent = new Set<Study>();

export class Study {
  private driver: Hand | undefined;
  /** How many calls of `ask` and `file` are under way. */
  private users = 0;

  constructor(private readonly query: Query) {}

  ask(watching: Watching): Promise<Told> {
    return this.withDriver((driver) =>
      (fighters ??= new Fighters()).ask(driver, { ...this.query, ...watching }),
    );
  }

  /** Writes the answer as a file. If no worker holds the answer, the question is asked again first. */
  file(extension: string, decimalComma: boolean, watching: Watching) {
    return this.withDriver(async (driver) => {
      // A large workbook takes long to write, and its worker can say nothing meanwhile.
      const write = () =>
        driver.call("file", [extension, decimalComma], { signal: watching.signal, isSlow: true });
      const held = await write();
      if (held) return { done: held };
      const told = await this.ask(watching);
      if ("problems" in told) return told;
      const done = await write();
      if (!done) throw new Error("seatrial broke down as it wrote this file. Try another format");
      return { done };
    });
  }

  /** Ends its worker, unless a download still needs it. */
  release(): void {
    if (this.users > 0) return;
    this.driver?.close();
    this.driver = undefined;
    recent.delete(this);
  }

  private async withDriver<T>(use: (driver: Hand) => Promise<T>): Promise<T> {
    this.users++;
    recent.delete(this);
    recent.add(this);
    for (const study of [...recent].slice(0, -MOST_DRIVERS)) study.release();
    try {
      return await use((this.driver ??= new Hand()));
    } finally {
      this.users--;
    }
  }
}
