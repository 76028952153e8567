// Opens the files that the user chooses, drops or pastes: game files, sheets and saved copies.

import type { Upload } from "../engine/protocol";
import { editorWorker } from "./editorWorker";
import { editsApplied } from "./editQueue";
import { commit, markSaved, startNewGame, undo, work } from "./history";
import { section } from "./navigation";
import { notice, problemOf } from "./notices";
import { readSavedCopy } from "./savedCopy";

/** A file is cut off at this size. That is well past the engine's limit, so the engine refuses it. */
const MAX_BYTES = 16 << 20;

export async function readUpload(file: File): Promise<Upload> {
  return { name: file.name, bytes: new Uint8Array(await file.slice(0, MAX_BYTES).arrayBuffer()) };
}

function openSavedCopy({ name, bytes }: Upload): void {
  const html = new TextDecoder().decode(bytes);
  const copy = readSavedCopy(new DOMParser().parseFromString(html, "text/html"));
  if (!copy)
    throw new Error(`${name} is a web page, but not a copy of the studio with a game inside`);
  startNewGame(copy.work);
  markSaved();
  notice.value = { title: `Opened ${copy.work.name} from ${name}.` };
}

/** A sheet's ships replace those of the open game, or are added to them with `keepsShips`. */
export async function openFiles(files: File[], keepsShips = false): Promise<void> {
  const failure = "Nothing was opened, and your game is as it was.";
  try {
    const uploads = await Promise.all(files.map(readUpload));
    const [first, second] = uploads;
    if (!first) return;
    if (!second && /\.html?$/i.test(first.name)) {
      openSavedCopy(first);
      return;
    }
    await editsApplied();
    const before = work.peek();
    const result = await editorWorker.call("open", [before, uploads, keepsShips]);
    if (before !== work.peek()) {
      await openFiles(files, keepsShips);
      return;
    }
    if ("problems" in result) {
      notice.value = { title: failure, problems: result.problems };
      return;
    }
    const { project: opened, is_new, dropped, notes, warnings } = result.done;
    (is_new ? startNewGame : commit)(opened);
    if (is_new && uploads.every(({ name }) => /\.toml$/i.test(name))) markSaved();
    section.value = "ships";
    const detail = is_new
      ? "The game that you had open is under Games."
      : dropped
        ? `Its ships took the place of yours, so ${dropped} went.`
        : "Undo takes it back.";
    const keepShips = () => {
      undo();
      void openFiles(files, true);
    };
    notice.value = {
      title: `Opened ${uploads.map(({ name }) => name).join(", ")}. ${detail}`,
      lines: [...notes, ...warnings.map((warning) => `Warning: ${warning}`)],
      action: dropped && !is_new ? { label: "Keep them too", onClick: keepShips } : undefined,
    };
  } catch (error) {
    notice.value = { title: failure, problems: [problemOf(error)] };
  }
}

export function openText(text: string, keepsShips = false): Promise<void> {
  return openFiles(text.trim() ? [new File([text], "pasted text")] : [], keepsShips);
}
