// One run of a question, from when it is asked until it is answered, refused or stopped.

import { signal } from "@preact/signals";
import type { Answer, Problem, Project } from "rust";

import type { Progress, Query } from "../engine/protocol";
import { QueryRunner } from "../engine/queryRunner";
import { failureOf } from "./notices";

/** IndexedDB stores the `answered` state in this shape, where `at` is a time from `Date.now`. */
export type RunState =
  | { is: "running"; progress: Progress }
  | { is: "answered"; answer: Answer; at: number }
  | { is: "refused"; problems: Problem[] }
  | { is: "stopped" };

export const NO_PROGRESS: Progress = { stage: "", done: 0, duels: 0 };

export class QuestionRun {
  readonly state = signal<RunState>({ is: "running", progress: NO_PROGRESS });
  /** The version of the game that came of applying the answer's proposal. */
  readonly appliedProject = signal<Project | null>(null);
  readonly runner: QueryRunner;
  /** Resolves when the state is no longer `running`. */
  readonly finished: Promise<void>;
  private readonly controller = new AbortController();

  /** The run starts at once, unless it is restored from a `storedState`. */
  constructor(
    readonly query: Query,
    storedState?: RunState,
  ) {
    this.runner = new QueryRunner(query);
    if (storedState) this.state.value = storedState;
    this.finished = storedState ? Promise.resolve() : this.run();
  }

  private async run(): Promise<void> {
    const { signal } = this.controller;
    const onProgress = (progress: Progress) => {
      if (this.state.peek().is === "running") this.state.value = { is: "running", progress };
    };
    const result = await this.runner.ask({ signal, onProgress }).catch(failureOf);
    if (signal.aborted || "problems" in result) this.runner.release();
    if (signal.aborted) return;
    this.state.value =
      "done" in result
        ? { is: "answered", answer: result.done, at: Date.now() }
        : { is: "refused", problems: result.problems };
  }

  /** Stops the run, and frees its worker. A download of its answer goes on. */
  close(): void {
    this.controller.abort();
    this.runner.release();
    if (this.state.peek().is === "running") this.state.value = { is: "stopped" };
  }
}
