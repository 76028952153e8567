// Remote procedure calls to one worker, which is replaced if it crashes or falls silent. Every call
// is deterministic, so the new worker simply repeats the calls that were pending.

import type { FromWorker, Progress, ToWorker, WorkerApi } from "./protocol";
import { wasmModule } from "./wasmModule";

/** The bundled text of `worker.ts`, which `pack.ts` fills in. */
declare const WORKER: string;

const SCRIPT_URL = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
const MAX_CRASHES = 3;
const MAX_TIMEOUT_SECONDS = 160;
/** An aborted call has this long to return, and then its worker is terminated. */
const ABORT_GRACE_MS = 200;

export interface CallOptions {
  signal?: AbortSignal;
  /** Lets the call be silent for any length of time. The caller must then offer a way to abort it. */
  hasNoTimeout?: boolean;
  /** Fights a batch of duels that the call asks for, and resolves to the batch's counts. */
  fightBatch?: (batch: string) => Promise<string>;
  onProgress?: (progress: Progress) => void;
}

interface PendingCall extends CallOptions {
  message: ToWorker;
  crashes: number;
  /** Aborting this removes the call's listener from `signal`. */
  cleanup: AbortController;
  resolve: (value: unknown) => void;
  reject: (error: Error) => void;
}

export class WorkerClient {
  private worker: Worker | undefined;
  private readonly calls = new Map<number, PendingCall>();
  private lastCallId = 0;
  private pendingBatches = 0;
  private silentSeconds = 0;
  /** A worker that is silent for this long is replaced. It doubles each time, so slow calls do finish. */
  private timeoutSeconds = 10;
  private readonly watchdog = setInterval(() => this.checkTimeout(), 1000);

  /** The worker starts at once, so that it is ready for the first call. */
  constructor() {
    this.start();
  }

  get pendingCalls(): number {
    return this.calls.size;
  }

  call<Name extends keyof WorkerApi>(
    name: Name,
    args: Parameters<WorkerApi[Name]>,
    options: CallOptions = {},
  ): Promise<ReturnType<WorkerApi[Name]>> {
    const result = new Promise((resolve, reject) => {
      options.signal?.throwIfAborted();
      const [callId, cleanup] = [++this.lastCallId, new AbortController()];
      const message: ToWorker = { is: "call", callId, name, args };
      const onAbort = () => {
        reject(new Error("it was stopped"));
        setTimeout(() => {
          if (this.calls.has(callId)) this.restart();
        }, ABORT_GRACE_MS);
      };
      options.signal?.addEventListener("abort", onAbort, { signal: cleanup.signal });
      this.calls.set(callId, { ...options, message, crashes: 0, cleanup, resolve, reject });
      if (this.worker) this.post(this.worker, message);
      else this.start();
    });
    return result as Promise<ReturnType<WorkerApi[Name]>>;
  }

  close(): void {
    clearInterval(this.watchdog);
    for (const id of this.calls.keys()) this.removeCall(id)?.reject(new Error("it was stopped"));
    this.restart();
  }

  /** Posts a message once the engine is compiled, so that it follows the worker's `init`. */
  private post(worker: Worker, message: ToWorker): void {
    void wasmModule.then(() => worker.postMessage(message));
  }

  private start(): void {
    const worker = (this.worker = new Worker(SCRIPT_URL));
    [this.pendingBatches, this.silentSeconds] = [0, 0];
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.onMessage(worker, data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.onCrash(event.message);
    };
    void wasmModule.then((module) => worker.postMessage({ is: "init", module } satisfies ToWorker));
    for (const { message } of this.calls.values()) this.post(worker, message);
  }

  private removeCall(id: number): PendingCall | undefined {
    const call = this.calls.get(id);
    this.calls.delete(id);
    call?.cleanup.abort();
    return call;
  }

  /** Terminates the worker, and starts another if any call is still wanted. */
  private restart(): void {
    if (this.worker) {
      this.worker.onmessage = this.worker.onerror = null;
      this.worker.terminate();
    }
    this.worker = undefined;
    for (const [id, call] of this.calls) if (call.signal?.aborted) this.removeCall(id);
    if (this.calls.size > 0) this.start();
  }

  private onCrash(cause: string): void {
    const message = `seatrial broke down on this, each time that it tried (${cause})`;
    for (const [id, call] of this.calls) {
      if (++call.crashes >= MAX_CRASHES) this.removeCall(id)?.reject(new Error(message));
    }
    this.restart();
  }

  private checkTimeout(): void {
    const calls = [...this.calls.values()];
    const mayBeSilent =
      calls.length === 0 || this.pendingBatches > 0 || calls.some((call) => call.hasNoTimeout);
    this.silentSeconds = mayBeSilent ? 0 : this.silentSeconds + 1;
    if (this.silentSeconds < this.timeoutSeconds) return;
    if (this.timeoutSeconds < MAX_TIMEOUT_SECONDS) {
      this.timeoutSeconds *= 2;
      this.restart();
    } else {
      this.onCrash("it never finished");
    }
  }

  private onMessage(worker: Worker, message: FromWorker): void {
    this.silentSeconds = 0;
    switch (message.is) {
      case "result":
        this.removeCall(message.callId)?.resolve(message.value);
        break;
      case "error":
        this.removeCall(message.callId)?.reject(new Error(message.message));
        break;
      case "progress":
        this.calls.get(message.callId)?.onProgress?.(message.progress);
        break;
      case "batch":
        void this.relayBatch(worker, message);
    }
  }

  private async relayBatch(worker: Worker, message: FromWorker & { is: "batch" }): Promise<void> {
    const { callId, batchId, batch } = message;
    const call = this.calls.get(callId);
    this.pendingBatches++;
    const counts = await call
      ?.fightBatch?.(batch)
      .catch((error: unknown) => call.reject(error as Error));
    if (worker !== this.worker) return;
    this.pendingBatches--;
    worker.postMessage({ is: "counts", batchId, counts: counts ?? null } satisfies ToWorker);
  }
}
