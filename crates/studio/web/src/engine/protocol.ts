// What the page and its workers say to each other.

import type * as rust from "rust";

export interface Upload {
  name: string;
  bytes: Uint8Array;
}
export interface Progress {
  stage: string;
  done: number;
  duels: number;
}

/** All that a worker can do. In `ask`, a number of fighters stands for the page itself. */
export type Calls = Pick<
  typeof rust,
  | "begin"
  | "passesSelfTest"
  | "parents"
  | "isSameGame"
  | "view"
  | "edit"
  | "paste"
  | "open"
  | "complete"
  | "explain"
  | "fight"
  | "file"
> & {
  ask: (work: rust.Work, uploads: Upload[], asked: rust.Asked, fighters: number) => rust.Told;
};

export type ToWorker =
  | { is: "engine"; engine: WebAssembly.Module }
  | { is: "call"; call: number; name: keyof Calls; given: unknown[] }
  | { is: "counts"; ticket: number; counts: string | null };

export type FromWorker = { call: number } & (
  | { is: "value"; value: unknown }
  | { is: "error"; message: string }
  | { is: "batch"; ticket: number; batch: string }
  | { is: "progress"; progress: Progress }
);
