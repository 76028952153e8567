// Runs one query on a coordinator worker of its own, which then holds the answer for downloads.

import type { AskResult } from "rust";

import type { Query } from "./protocol";
import { WorkerClient } from "./workerClient";
import { type RunOptions, WorkerPool } from "./workerPool";

/** Past this many coordinators, the least recently used idle ones are closed, to free their memory. */
const MAX_COORDINATORS = 4;

/** The win-rate map has another pool, so that an edit never waits behind a long search. */
let pool: WorkerPool | undefined;
/** The runners that have a coordinator, the least recently used first. */
const liveRunners = new Set<QueryRunner>();

export class QueryRunner {
  private coordinator: WorkerClient | undefined;
  /** How many calls of `ask` and `writeFile` are under way. */
  private activeCalls = 0;

  constructor(readonly query: Query) {}

  ask(options: RunOptions): Promise<AskResult> {
    return this.withCoordinator((coordinator) =>
      (pool ??= new WorkerPool()).ask(coordinator, this.query, options),
    );
  }

  /** Writes the answer as a file. If no worker holds the answer, the query is run again first. */
  writeFile(extension: string, decimalComma: boolean, options: RunOptions) {
    return this.withCoordinator(async (coordinator) => {
      // A large workbook takes long to write, and its worker can send nothing meanwhile.
      const write = () =>
        coordinator.call("file", [extension, decimalComma], { ...options, hasNoTimeout: true });
      const cached = await write();
      if (cached) return { done: cached };
      const result = await this.ask(options);
      if ("problems" in result) return result;
      const done = await write();
      if (!done) throw new Error("seatrial broke down as it wrote this file. Try another format");
      return { done };
    });
  }

  /** Closes the coordinator, unless a call still needs it. */
  release(): void {
    if (this.activeCalls > 0) return;
    this.coordinator?.close();
    this.coordinator = undefined;
    liveRunners.delete(this);
  }

  private async withCoordinator<T>(use: (coordinator: WorkerClient) => Promise<T>): Promise<T> {
    this.activeCalls++;
    liveRunners.delete(this);
    liveRunners.add(this);
    for (const runner of [...liveRunners].slice(0, -MAX_COORDINATORS)) runner.release();
    try {
      return await use((this.coordinator ??= new WorkerClient()));
    } finally {
      this.activeCalls--;
    }
  }
}
