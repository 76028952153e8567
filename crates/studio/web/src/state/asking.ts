// One question, from when it is asked until it is answered, refused or stopped.

import { signal } from "@preact/signals";
import type { Answer, Problem, Work } from "rust";

import type { Progress } from "../engine/protocol";
import { type Query, Study } from "../engine/study";
import { problemOf } from "./notices";

export type State =
  | { is: "running"; progress: Progress }
  | { is: "answered"; answer: Answer; at: number }
  | { is: "refused"; problems: Problem[] }
  | { is: "stopped" };

export const BEGUN: Progress = { stage: "", done: 0, duels: 0 };

export class Asking {
  readonly state = signal<State>({ is: "running", progress: BEGUN });
  /** The work that applying its proposal gave. */
  readonly applied = signal<Work | null>(null);
  readonly study: Study;
  /** Resolves when it is no longer running. */
  readonly ended: Promise<void>;
  private readonly control = new AbortController();

  /** It is asked at once, unless it is given the state in which it ended before. */
  constructor(
    readonly query: Query,
    ending?: State,
  ) {
    this.study = new Study(query);
    if (ending) this.state.value = ending;
    this.ended = ending ? Promise.resolve() : this.run();
  }

  private async run(): Promise<void> {
    const { signal } = this.control;
    const progress = (progress: Progress) => {
      if (this.state.peek().is === "running") this.state.value = { is: "running", progress };
    };
    const told = await this.study
      .ask({ signal, progress })
      .catch((error: unknown) => ({ problems: [problemOf(error)] }));
    if (signal.aborted || "problems" in told) this.study.release();
    if (signal.aborted) return;
    this.state.value =
      "done" in told
        ? { is: "answered", answer: told.done, at: Date.now() }
        : { is: "refused", problems: told.problems };
  }

  /** Stops it if it is running, and frees its worker. A download of its answer goes on. */
  close(): void {
    this.control.abort();
    this.study.release();
    if (this.state.peek().is === "running") this.state.value = { is: "stopped" };
  }
}
