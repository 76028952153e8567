// Files out: the game, a saved copy, and the files of answers.

import { type Signal, signal } from "@preact/signals";
import type { Asked } from "rust";

import type { Progress } from "../engine/protocol";
import { type Query, Study } from "../engine/study";
import { type Asking, BEGUN } from "./asking";
import { copyWith } from "./copy";
import { desk, settled } from "./desk";
import { markSaved, work } from "./history";
import { notice, problemOf } from "./notices";

/** A file that is being made. */
export interface Download {
  title: string;
  progress: Signal<Progress>;
  cancel: () => void;
}

export const decimalComma = signal(false);
export const downloads = signal<Download[]>([]);

export function download(name: string, content: string | Uint8Array): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    new Blob([content as BlobPart], { type: "application/octet-stream" }),
  );
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function stem(name: string): string {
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
  await settled();
  const saved = work.peek();
  download(saved.name, saved.text);
  markSaved();
  const note = parentsNote(await desk.call("parents", [saved]));
  if (note) notice.value = { title: `${saved.name} is not the whole game.`, lines: [note] };
}

export async function saveCopy(): Promise<void> {
  await settled();
  download(`${stem(work.peek().name)}-studio.html`, copyWith(work.peek()));
  markSaved();
}

/** Each file is made apart from the others, and only its own Cancel stops it. */
async function makeFile(title: string, query: Query, study: Study, extension: string) {
  const name = `${stem(query.work.name)}-${query.asked.command}.${extension}`;
  const control = new AbortController();
  const job = { title, progress: signal(BEGUN), cancel: () => control.abort() };
  const failure = `${name} could not be made.`;
  downloads.value = [...downloads.peek(), job];
  try {
    const made = await study.file(extension, decimalComma.peek(), {
      signal: control.signal,
      progress: (progress) => (job.progress.value = progress),
    });
    if ("done" in made) download(name, made.done);
    else notice.value = { title: failure, problems: made.problems };
  } catch (error) {
    if (!control.signal.aborted)
      notice.value = { title: failure, problems: [problemOf(error)], lasts: true };
  } finally {
    downloads.value = downloads.peek().filter((other) => other !== job);
  }
}

export function downloadAnswer({ query, study }: Asking, extension: string): Promise<void> {
  return makeFile("Your download", query, study, extension);
}

/** Asks a question only for its file. */
export async function askForFile(title: string, asked: Asked, extension: string): Promise<void> {
  await settled();
  const query = { work: work.peek(), asked, uploads: [] };
  const study = new Study(query);
  await makeFile(title, query, study, extension);
  study.release();
}
