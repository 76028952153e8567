// Fake workers and games.

import type { Project } from "rust";
import { vi } from "vitest";

import type { FromWorker, ToWorker, WorkerApi } from "../src/engine/protocol";

type Call = ToWorker & { is: "call" };

/** A worker whose calls the test answers. */
export class FakeWorker {
  static all: FakeWorker[] = [];
  /** WorkerApi of these names are answered at once. */
  static replies: Partial<Record<keyof WorkerApi, unknown>> = {};

  onmessage: ((event: { data: FromWorker }) => void) | null = null;
  onerror: ((event: ErrorEvent) => void) | null = null;
  isTerminated = false;
  readonly received: ToWorker[] = [];
  private readonly answered = new Set<number>();

  constructor() {
    FakeWorker.all.push(this);
  }

  static get live(): FakeWorker[] {
    return FakeWorker.all.filter((worker) => !worker.isTerminated);
  }

  postMessage(message: ToWorker): void {
    this.received.push(message);
    if (message.is === "call" && message.name in FakeWorker.replies)
      this.answer(message, FakeWorker.replies[message.name]);
  }

  terminate(): void {
    this.isTerminated = true;
  }

  pendingCalls(): Call[] {
    return this.received.flatMap((call) =>
      call.is === "call" && !this.answered.has(call.callId) ? [call] : [],
    );
  }

  answer({ callId }: Call, value: unknown): void {
    this.answered.add(callId);
    this.onmessage?.({ data: { is: "result", callId, value } });
  }

  crash(): void {
    this.onerror?.(new ErrorEvent("error", { message: "out of memory" }));
  }
}

/** Lets some seconds pass, and with them all that was waiting on a promise. */
export async function advanceTime(seconds = 0): Promise<void> {
  await vi.advanceTimersByTimeAsync(1000 * seconds);
}

/** The calls of one name that no live worker has answered yet, in the order that the workers started. */
export async function pendingCalls(name: keyof WorkerApi) {
  await advanceTime();
  return FakeWorker.live.flatMap((worker) =>
    worker
      .pendingCalls()
      .filter((call) => call.name === name)
      .map((call) => ({ worker, call })),
  );
}

/** Answers the pending call of this name that has the index `at`. */
export async function reply(name: keyof WorkerApi, value: unknown, at = 0): Promise<void> {
  const found = (await pendingCalls(name)).at(at);
  if (!found) throw new Error(`no worker has been asked to ${name}`);
  found.worker.answer(found.call, value);
  await advanceTime();
}

export function projectOf(text: string, name = "fleet.toml"): Project {
  return { name, text, kept: "", beside: {} };
}
