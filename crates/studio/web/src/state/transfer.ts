// Files in, and files out.

import { signal } from "@preact/signals";
import type { Asked } from "rust";

import type { Upload } from "../engine/protocol";
import { Asking } from "./asking";
import { copyWith, gameIn } from "./copy";
import { desk, section, settled } from "./desk";
import { commit, startWith, undo, work } from "./history";
import { notice, problemOf } from "./notices";

/** Well past the engine's limit, which then refuses the file in its own words. */
const MOST_READ = 16 << 20;

export const decimalComma = signal(false);
/** A question that was asked only for its file. */
export const errand = signal<{ title: string; asking: Asking } | null>(null);

export async function uploadOf(file: File): Promise<Upload> {
  return { name: file.name, bytes: new Uint8Array(await file.slice(0, MOST_READ).arrayBuffer()) };
}

function openCopy({ name, bytes }: Upload): void {
  const copy = gameIn(
    new DOMParser().parseFromString(new TextDecoder().decode(bytes), "text/html"),
  );
  if (!copy)
    throw new Error(`${name} is a web page, but not a copy of the studio with a game inside`);
  startWith(copy.work);
  notice.value = { title: `Opened ${copy.work.name} from ${name}.` };
}

export async function openFiles(files: File[], keepsShips = false): Promise<void> {
  const title = "Nothing was opened, and your game is as it was.";
  try {
    const uploads = await Promise.all(files.map(uploadOf));
    const [first, second] = uploads;
    if (!first) return;
    if (!second && /\.html?$/i.test(first.name)) {
      openCopy(first);
      return;
    }
    await settled();
    const before = work.peek();
    const read = await desk.call("open", [before, uploads, keepsShips]);
    if (before !== work.peek()) {
      await openFiles(files, keepsShips);
      return;
    }
    if ("problems" in read) {
      notice.value = { title, problems: read.problems };
      return;
    }
    const { work: opened, is_new, dropped, notes, warnings } = read.done;
    (is_new ? startWith : commit)(opened);
    section.value = "ships";
    const more = is_new
      ? "The game that you had open is under Games."
      : dropped
        ? `Its ships took the place of yours, so ${dropped} went.`
        : "Undo takes it back.";
    const keep = () => {
      undo();
      void openFiles(files, true);
    };
    notice.value = {
      title: `Opened ${uploads.map(({ name }) => name).join(", ")}. ${more}`,
      lines: [...notes, ...warnings.map((warning) => `Warning: ${warning}`)],
      action: dropped && !is_new ? { label: "Keep them too", act: keep } : undefined,
    };
  } catch (error) {
    notice.value = { title, problems: [problemOf(error)] };
  }
}

export function openText(text: string, keepsShips = false): Promise<void> {
  return openFiles(text.trim() ? [new File([text], "pasted text")] : [], keepsShips);
}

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

export async function downloadGame(): Promise<void> {
  await settled();
  download(work.peek().name, work.peek().text);
}

export async function saveCopy(): Promise<void> {
  await settled();
  download(`${stem(work.peek().name)}-studio.html`, copyWith(work.peek()));
}

export async function downloadAnswer(asking: Asking, extension: string): Promise<void> {
  try {
    const bytes = await asking.file(extension, decimalComma.peek());
    if (bytes) download(`${stem(asking.work.name)}-${asking.asked.command}.${extension}`, bytes);
  } catch (error) {
    notice.value = { title: "That file could not be written.", problems: [problemOf(error)] };
  }
}

export async function askForFile(title: string, asked: Asked, extension: string): Promise<void> {
  await settled();
  const asking = new Asking(work.peek(), asked);
  errand.peek()?.asking.close();
  errand.value = { title, asking };
  await asking.ended;
  const state = asking.state.peek();
  if (state.is === "answered") await downloadAnswer(asking, extension);
  if (state.is === "refused")
    notice.value = { title: "That file could not be made.", problems: state.problems };
  asking.close();
  if (errand.peek()?.asking === asking) errand.value = null;
}
