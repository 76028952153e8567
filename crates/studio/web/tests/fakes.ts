// Stand-ins for workers and games.

import type { Work } from "rust";
import { vi } from "vitest";

import type { Calls, FromWorker, ToWorker } from "../src/engine/protocol";

type Call = ToWorker & { is: "call" };

/** A worker whose calls the test answers. */
export class FakeWorker {
  static all: FakeWorker[] = [];
  /** Calls of these names are answered at once. */
  static replies: Partial<Record<keyof Calls, unknown>> = {};

  onmessage: ((event: { data: FromWorker }) => void) | null = null;
  onerror: ((event: ErrorEvent) => void) | null = null;
  isEnded = false;
  readonly heard: ToWorker[] = [];
  private readonly answered = new Set<number>();

  constructor() {
    FakeWorker.all.push(this);
  }

  static get living(): FakeWorker[] {
    return FakeWorker.all.filter((worker) => !worker.isEnded);
  }

  postMessage(message: ToWorker): void {
    this.heard.push(message);
    if (message.is === "call" && message.name in FakeWorker.replies)
      this.answer(message, FakeWorker.replies[message.name]);
  }

  terminate(): void {
    this.isEnded = true;
  }

  waitingCalls(): Call[] {
    return this.heard.flatMap((call) =>
      call.is === "call" && !this.answered.has(call.call) ? [call] : [],
    );
  }

  answer({ call }: Call, value: unknown): void {
    this.answered.add(call);
    this.onmessage?.({ data: { is: "value", call, value } });
  }

  crash(): void {
    this.onerror?.(new ErrorEvent("error", { message: "out of memory" }));
  }
}

/** Lets some seconds pass, and with them all that was waiting on a promise. */
export async function pass(seconds = 0): Promise<void> {
  await vi.advanceTimersByTimeAsync(1000 * seconds);
}

/** The calls of one name that no living worker has answered yet, in the order that the workers started. */
export async function waiting(name: keyof Calls) {
  await pass();
  return FakeWorker.living.flatMap((worker) =>
    worker
      .waitingCalls()
      .filter((call) => call.name === name)
      .map((call) => ({ worker, call })),
  );
}

/** Answers one of those calls. */
export async function reply(name: keyof Calls, value: unknown, at = 0): Promise<void> {
  const found = (await waiting(name)).at(at);
  if (!found) throw new Error(`no worker has been asked to ${name}`);
  found.worker.answer(found.call, value);
  await pass();
}

export function workOf(text: string, name = "fleet.toml"): Work {
  return { name, text, kept: "", beside: {} };
}
