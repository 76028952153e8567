// A worker that is replaced if it crashes or falls silent. Every call gives the same result each
// time, so whatever it was doing is simply done again.

import { compiled } from "./compiled";
import type { Calls, FromWorker, Progress, ToWorker } from "./protocol";

/** The text of `worker.ts`, bundled. */
declare const WORKER: string;

const SCRIPT = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
const MOST_CRASHES = 3;
const MOST_PATIENCE = 160;
/** A call that is no longer wanted has this long to end, before its worker is ended instead. */
const GRACE_MS = 200;

export interface Listening {
  signal?: AbortSignal;
  /** Whether the call may be silent for any length of time. Its caller then offers a way to stop it. */
  isSlow?: boolean;
  fight?: (batch: string) => Promise<string>;
  progress?: (progress: Progress) => void;
}

interface Call extends Listening {
  message: ToWorker;
  crashes: number;
  settled: AbortController;
  resolve: (value: unknown) => void;
  reject: (error: Error) => void;
}

export class Hand {
  private worker: Worker | undefined;
  private readonly calls = new Map<number, Call>();
  private made = 0;
  private batchesOut = 0;
  private silence = 0;
  /** Seconds of silence that mean death. It doubles each time, so that slow work ends at last. */
  private patience = 10;
  private readonly watch = setInterval(() => this.tick(), 1000);

  /** It starts at once, so as to be ready. */
  constructor() {
    this.start();
  }

  get load(): number {
    return this.calls.size;
  }

  call<Name extends keyof Calls>(
    name: Name,
    given: Parameters<Calls[Name]>,
    listening: Listening = {},
  ): Promise<ReturnType<Calls[Name]>> {
    const called = new Promise((resolve, reject) => {
      listening.signal?.throwIfAborted();
      const [id, settled] = [++this.made, new AbortController()];
      const message: ToWorker = { is: "call", call: id, name, given };
      const abandon = () => {
        reject(new Error("it was stopped"));
        setTimeout(() => {
          if (this.calls.has(id)) this.restart();
        }, GRACE_MS);
      };
      listening.signal?.addEventListener("abort", abandon, { signal: settled.signal });
      this.calls.set(id, { ...listening, message, crashes: 0, settled, resolve, reject });
      if (this.worker) this.post(this.worker, message);
      else this.start();
    });
    return called as Promise<ReturnType<Calls[Name]>>;
  }

  close(): void {
    clearInterval(this.watch);
    for (const id of this.calls.keys()) this.take(id)?.reject(new Error("it was stopped"));
    this.restart();
  }

  private post(worker: Worker, message: ToWorker): void {
    void compiled.then(() => worker.postMessage(message));
  }

  private start(): void {
    const worker = (this.worker = new Worker(SCRIPT));
    [this.batchesOut, this.silence] = [0, 0];
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.hear(worker, data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.crash(event.message);
    };
    void compiled.then((engine) => worker.postMessage({ is: "engine", engine } satisfies ToWorker));
    for (const { message } of this.calls.values()) this.post(worker, message);
  }

  private take(id: number): Call | undefined {
    const call = this.calls.get(id);
    this.calls.delete(id);
    call?.settled.abort();
    return call;
  }

  private restart(): void {
    if (this.worker) {
      this.worker.onmessage = this.worker.onerror = null;
      this.worker.terminate();
    }
    this.worker = undefined;
    for (const [id, call] of this.calls) if (call.signal?.aborted) this.take(id);
    if (this.calls.size > 0) this.start();
  }

  private crash(cause: string): void {
    for (const [id, call] of this.calls) {
      if (++call.crashes < MOST_CRASHES) continue;
      this.take(id)?.reject(
        new Error(`seatrial broke down on this, each time that it tried (${cause})`),
      );
    }
    this.restart();
  }

  private tick(): void {
    const calls = [...this.calls.values()];
    const isExcused =
      calls.length === 0 || this.batchesOut > 0 || calls.some((call) => call.isSlow);
    this.silence = isExcused ? 0 : this.silence + 1;
    if (this.silence < this.patience) return;
    if (this.patience < MOST_PATIENCE) {
      this.patience *= 2;
      this.restart();
    } else {
      this.crash("it never finished");
    }
  }

  private hear(worker: Worker, message: FromWorker): void {
    this.silence = 0;
    switch (message.is) {
      case "value":
        this.take(message.call)?.resolve(message.value);
        break;
      case "error":
        this.take(message.call)?.reject(new Error(message.message));
        break;
      case "progress":
        this.calls.get(message.call)?.progress?.(message.progress);
        break;
      case "batch":
        void this.relay(worker, message);
    }
  }

  private async relay(
    worker: Worker,
    { call, ticket, batch }: FromWorker & { is: "batch" },
  ): Promise<void> {
    const asker = this.calls.get(call);
    this.batchesOut++;
    const counts = await asker
      ?.fight?.(batch)
      .catch((error: unknown) => asker.reject(error as Error));
    if (worker !== this.worker) return;
    this.batchesOut--;
    worker.postMessage({ is: "counts", ticket, counts: counts ?? null } satisfies ToWorker);
  }
}
