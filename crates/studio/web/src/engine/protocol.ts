// The messages between the page and its workers.

import type * as rust from "rust";

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

/** Everything that an answer depends on. IndexedDB stores it in this shape. */
export interface Query {
  work: rust.Project;
  asked: rust.FilledForm;
  uploads: Upload[];
}

export interface Progress {
  stage: string;
  /** The finished share of the run, from 0 to 1. */
  done: number;
  duels: number;
}

/** The functions that a worker runs for the page. They are the engine's, but `ask` needs no callbacks. */
export type WorkerApi = Omit<typeof rust, "ask" | "default" | "initSync" | "start"> & {
  ask: (query: Query, poolSize: number) => rust.AskResult;
};

export type ToWorker =
  | { is: "init"; module: WebAssembly.Module }
  | { is: "call"; callId: number; name: keyof WorkerApi; args: unknown[] }
  | { is: "counts"; batchId: number; counts: string | null };

export type FromWorker = { callId: number } & (
  | { is: "result"; value: unknown }
  | { is: "error"; message: string }
  | { is: "batch"; batchId: number; batch: string }
  | { is: "progress"; progress: Progress }
);
