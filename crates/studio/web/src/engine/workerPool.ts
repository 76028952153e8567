// A worker for each core, to fight batches of duels.

import type { AskResult } from "rust";

import type { Query } from "./protocol";
import { type CallOptions, WorkerClient } from "./workerClient";

/** A browser has address space for only about a hundred WebAssembly memories, and a page has two pools. */
const MAX_WORKERS = 16;
const SELF_TEST_FAILED =
  "This browser got some test duels wrong, so none of its figures could be trusted. Update it, or download your game and open it in another browser";

export type RunOptions = Pick<CallOptions, "signal" | "onProgress">;

/** The engine's self-test runs once for the whole page. A crash counts as a failure. */
let selfTest: Promise<boolean> | undefined;

export class WorkerPool {
  private readonly workers = Array.from(
    { length: Math.min(navigator.hardwareConcurrency || 2, MAX_WORKERS) },
    () => new WorkerClient(),
  );
  private readonly passesSelfTest = (selfTest ??= this.leastBusy()
    .call("passesSelfTest", [])
    .catch(() => false));

  /** Answers a query. The `coordinator` chooses the duels that the pool fights, and keeps the answer. */
  async ask(coordinator: WorkerClient, query: Query, options: RunOptions): Promise<AskResult> {
    if (!(await this.passesSelfTest)) throw new Error(SELF_TEST_FAILED);
    return coordinator.call("ask", [query, this.workers.length], {
      ...options,
      fightBatch: (batch) => this.leastBusy().call("fight", [batch], { signal: options.signal }),
    });
  }

  private leastBusy(): WorkerClient {
    return this.workers.reduce((a, b) => (b.pendingCalls < a.pendingCalls ? b : a));
  }
}
