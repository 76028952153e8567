// The whole page, and what it does with keys, drops and pastes.

import { useSignal, useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";

import { downloadGame, fileStem } from "../state/downloads";
import { editsApplied } from "../state/editQueue";
import { redo, undo, work } from "../state/history";
import { screen } from "../state/navigation";
import { openFiles, openText } from "../state/openFiles";
import { Banners } from "./Banners";
import { Editor } from "./Editor";
import { GameProblems } from "./Problems";
import { Questions } from "./Questions";
import { Tables } from "./Tables";
import { TopBar } from "./TopBar";
import { WinRatesPane } from "./WinRatesPane";

function isInside(event: Event, selector: string): boolean {
  return event.target instanceof Element && event.target.closest(selector) !== null;
}

function onKey(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const key = event.key.toLowerCase();
  // A question's fields are no part of the game, and have the browser's own undo.
  const isGameShortcut = !isInside(event, "form input, dialog, .cm-panels");
  const step = key === "y" || event.shiftKey ? redo : undo;
  if (key === "s") void downloadGame();
  else if (isGameShortcut && (key === "z" || key === "y")) void editsApplied().then(step);
  else return;
  event.preventDefault();
}

function onPaste(event: ClipboardEvent): void {
  if (!event.clipboardData || isInside(event, "input, select, textarea, [contenteditable], dialog"))
    return;
  const text = event.clipboardData.getData("text/plain");
  // A spreadsheet puts a picture of the cells beside their text.
  void (text.includes("\n") || event.clipboardData.files.length === 0
    ? openText(text)
    : openFiles([...event.clipboardData.files]));
}

export function Studio() {
  const isDropping = useSignal(false);
  useSignalEffect(() => {
    document.title = `${fileStem(work.value.name)} – seatrial`;
  });
  useEffect(() => {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      isDropping.value = event.type === "dragover";
      if (event.type === "drop") void openFiles([...event.dataTransfer.files]);
    };
    addEventListener("keydown", onKey);
    addEventListener("paste", onPaste);
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, onDrag, true);
  }, []);

  return (
    <>
      <TopBar />
      <Banners />
      <main>
        <div class="workspace" hidden={screen.value === "Questions"}>
          <section class="card game" aria-label="The game">
            {screen.value === "Rules" ? <Editor /> : <Tables />}
            <GameProblems />
          </section>
          <WinRatesPane />
        </div>
        {screen.value === "Questions" && <Questions />}
      </main>
      {isDropping.value && <div class="drop-overlay">Drop a game file or a sheet of ships</div>}
    </>
  );
}
