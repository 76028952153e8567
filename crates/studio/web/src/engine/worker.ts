// The script of every worker: one instance of the engine, which runs the page's calls.

import * as rust from "rust";

import type { FromWorker, ToWorker, WorkerApi } from "./protocol";

const PROGRESS_INTERVAL_MS = 100;
/** For each batch that was sent to the page to be fought, the function that takes its counts. */
const pendingBatches = new Map<number, (counts: string | null) => void>();
let lastBatchId = 0;

function post(message: FromWorker): void {
  postMessage(message);
}

function ask(callId: number, ...[query, poolSize]: Parameters<WorkerApi["ask"]>) {
  let reportedAt = 0;
  return rust.ask(query.work, query.uploads, query.asked, {
    fighters: poolSize,
    fight: (batch) =>
      new Promise((resolve) => {
        pendingBatches.set(++lastBatchId, resolve);
        post({ is: "batch", callId, batchId: lastBatchId, batch });
      }),
    report(stage, done, duels) {
      if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
      reportedAt = performance.now();
      post({ is: "progress", callId, progress: { stage, done, duels } });
    },
  });
}

async function runCall({ callId, name, args }: ToWorker & { is: "call" }): Promise<void> {
  try {
    const value: unknown = await (name === "ask"
      ? Reflect.apply(ask, null, [callId, ...args])
      : Reflect.apply(rust[name], null, args));
    post({ is: "result", callId, value });
  } catch (error) {
    // After a trap or a stack overflow the instance cannot be trusted, so the worker crashes.
    if (!(error instanceof Error) || error.name !== "Error") throw error;
    post({ is: "error", callId, message: error.message });
  }
}

addEventListener("unhandledrejection", (event) => reportError(event.reason));
addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.is === "init") {
    rust.initSync({ module: data.module });
  } else if (data.is === "call") {
    void runCall(data);
  } else {
    pendingBatches.get(data.batchId)?.(data.counts);
    pendingBatches.delete(data.batchId);
  }
});
