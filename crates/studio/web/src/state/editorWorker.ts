import { signal } from "@preact/signals";
import type { StartupData } from "rust";

import { WorkerClient } from "../engine/workerClient";

/** The worker that checks and edits games. It fights no duels, so that typing never waits for them. */
export const editorWorker = new WorkerClient();
/** The engine's version, stock games, examples and questions, which are fetched once at startup. */
export const engineInfo = signal<StartupData>({
  version: "",
  games: [],
  examples: [],
  questions: [],
});
