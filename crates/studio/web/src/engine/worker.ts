// One instance of the engine, which does whatever it is asked.

import * as rust from "rust";

import type { Calls, FromWorker, ToWorker } from "./protocol";

const REPORT_EVERY_MS = 100;
const awaited = new Map<number, (counts: string | null) => void>();
let tickets = 0;

function post(message: FromWorker): void {
  postMessage(message);
}

function ask(call: number, ...[work, uploads, asked, fighters]: Parameters<Calls["ask"]>) {
  let reported = 0;
  return rust.ask(work, uploads, asked, {
    fighters,
    fight: (batch) =>
      new Promise((resolve) => {
        awaited.set(++tickets, resolve);
        post({ is: "batch", call, ticket: tickets, batch });
      }),
    report(stage, done, duels) {
      if (performance.now() - reported < REPORT_EVERY_MS) return;
      reported = performance.now();
      post({ is: "progress", call, progress: { stage, done, duels } });
    },
  });
}

async function answer(call: number, name: keyof Calls, given: unknown[]): Promise<void> {
  try {
    const value: unknown = await (name === "ask"
      ? Reflect.apply(ask, null, [call, ...given])
      : Reflect.apply(rust[name], null, given));
    post({ is: "value", call, value });
  } catch (error) {
    // After a trap or a stack overflow, the instance cannot be trusted.
    if (!(error instanceof Error) || error.name !== "Error") throw error;
    post({ is: "error", call, message: error.message });
  }
}

addEventListener("unhandledrejection", (event) => reportError(event.reason));
addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.is === "engine") {
    rust.initSync({ module: data.engine });
  } else if (data.is === "call") {
    void answer(data.call, data.name, data.given);
  } else {
    awaited.get(data.ticket)?.(data.counts);
    awaited.delete(data.ticket);
  }
});
