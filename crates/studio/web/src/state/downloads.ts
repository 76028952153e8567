// Downloads of the game file, of a saved copy, and of answers.

import { type Signal, signal } from "@preact/signals";
import type { FilledForm } from "rust";

import type { Progress } from "../engine/protocol";
import { QueryRunner } from "../engine/queryRunner";
import { editorWorker } from "./editorWorker";
import { editsApplied } from "./editQueue";
import { markSaved, work } from "./history";
import { notice, problemOf } from "./notices";
import { NO_PROGRESS } from "./questionRun";
import { savedCopyHtml } from "./savedCopy";

/** A download whose file is still being made. */
export interface Download {
  title: string;
  progress: Signal<Progress>;
  cancel: () => void;
}

export const decimalComma = signal(false);
export const downloads = signal<Download[]>([]);

export function downloadFile(name: string, content: string | Uint8Array): void {
  const blob = new Blob([content as BlobPart], { type: "application/octet-stream" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function fileStem(name: string): string {
  return name.replace(/\.toml$/i, "");
}

/** Says which other files a game file needs, if it needs any. */
export function parentsNote(parents: string[]): string | undefined {
  const names = new Intl.ListFormat("en-GB").format(parents);
  return parents.length > 0
    ? `It extends ${names}, and opens only with ${parents.length > 1 ? "those files" : "that file"}. Keep and send them together, or save a copy, which holds them all.`
    : undefined;
}

export async function downloadGame(): Promise<void> {
  await editsApplied();
  const saved = work.peek();
  downloadFile(saved.name, saved.text);
  markSaved();
  const note = parentsNote(await editorWorker.call("parents", [saved]));
  if (note) notice.value = { title: `${saved.name} is not the whole game.`, lines: [note] };
}

export async function saveCopy(): Promise<void> {
  await editsApplied();
  downloadFile(`${fileStem(work.peek().name)}-studio.html`, savedCopyHtml(work.peek()));
  markSaved();
}

/** Downloads a runner's answer. Downloads run side by side, and each has its own Cancel. */
export async function downloadAnswer(title: string, runner: QueryRunner, extension: string) {
  const name = `${fileStem(runner.query.work.name)}-${runner.query.asked.command}.${extension}`;
  const controller = new AbortController();
  const download = { title, progress: signal(NO_PROGRESS), cancel: () => controller.abort() };
  const failure = `${name} could not be made.`;
  downloads.value = [...downloads.peek(), download];
  try {
    const result = await runner.writeFile(extension, decimalComma.peek(), {
      signal: controller.signal,
      onProgress: (progress) => (download.progress.value = progress),
    });
    if ("done" in result) downloadFile(name, result.done);
    else notice.value = { title: failure, problems: result.problems };
  } catch (error) {
    if (!controller.signal.aborted)
      notice.value = { title: failure, problems: [problemOf(error)], isSticky: true };
  } finally {
    downloads.value = downloads.peek().filter((other) => other !== download);
  }
}

/** Asks a question about the open game, and downloads the answer without showing it. */
export async function askForFile(
  title: string,
  asked: FilledForm,
  extension: string,
): Promise<void> {
  await editsApplied();
  const runner = new QueryRunner({ work: work.peek(), asked, uploads: [] });
  await downloadAnswer(title, runner, extension);
  runner.release();
}
