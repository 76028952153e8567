// One question, from when it is asked to the last download of its answer.

import { signal } from "@preact/signals";
import type { Answer, Asked, Problem, Work } from "rust";

import { Fighters } from "../engine/fighters";
import { Hand } from "../engine/hand";
import type { Progress, Upload } from "../engine/protocol";
import { problemOf } from "./notices";

export type State =
  | { is: "running"; progress: Progress }
  | { is: "answered"; answer: Answer }
  | { is: "refused"; problems: Problem[] }
  | { is: "stopped" };

const BEGUN: State = { is: "running", progress: { stage: "", done: 0, duels: 0 } };
let fighters: Fighters | undefined;

export class Asking {
  readonly state = signal(BEGUN);
  /** The work that applying its proposal gave. */
  readonly applied = signal<Work | null>(null);
  /** Resolves when it is no longer running. */
  readonly ended: Promise<void>;
  private readonly driver = new Hand();
  private readonly control = new AbortController();

  constructor(
    readonly work: Work,
    readonly asked: Asked,
    readonly uploads: Upload[] = [],
  ) {
    this.ended = this.run();
  }

  private async run(): Promise<void> {
    const {
      work,
      asked,
      uploads,
      control: { signal },
    } = this;
    const progress = (progress: Progress) => {
      if (this.state.peek().is === "running") this.state.value = { is: "running", progress };
    };
    const told = await (fighters ??= new Fighters())
      .ask(this.driver, { work, asked, uploads, signal, progress })
      .catch((error: unknown) => ({ problems: [problemOf(error)] }));
    if (signal.aborted) return;
    this.state.value =
      "done" in told
        ? { is: "answered", answer: told.done }
        : { is: "refused", problems: told.problems };
  }

  /** Stops it if it is running, and frees its worker. */
  close(): void {
    this.control.abort();
    this.driver.close();
    if (this.state.peek().is === "running") this.state.value = { is: "stopped" };
  }

  async file(extension: string, decimalComma: boolean): Promise<Uint8Array | undefined> {
    const write = () =>
      this.driver.call("file", [extension, decimalComma], { signal: this.control.signal });
    const bytes = await write();
    if (bytes) return bytes;
    // Its worker has been replaced, and the answer went with it.
    this.state.value = BEGUN;
    await this.run();
    return write();
  }
}
