// Files in: game files, sheets and saved copies.

import type { Upload } from "../engine/protocol";
import { gameIn } from "./copy";
import { desk, section, settled } from "./desk";
import { commit, markSaved, startWith, undo, work } from "./history";
import { notice, problemOf } from "./notices";

/** Well past the engine's limit, which then refuses the file in its own words. */
const MOST_READ = 16 << 20;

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
  markSaved();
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
    if (is_new && uploads.every(({ name }) => /\.toml$/i.test(name))) markSaved();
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
