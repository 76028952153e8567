import { useSignal } from "@preact/signals";

import { fileStem, saveCopy } from "../state/downloads";
import { editsApplied } from "../state/editQueue";
import { canRedo, canUndo, redo, savedStatus, undo, work } from "../state/history";
import { screen, SCREENS } from "../state/navigation";
import { view } from "../state/view";
import { DownloadDialog } from "./DownloadDialog";
import { GamesDialog } from "./GamesDialog";
import { OpenDialog } from "./OpenDialog";

const DIALOGS = { games: GamesDialog, open: OpenDialog, download: DownloadDialog };

export function TopBar() {
  const dialog = useSignal<keyof typeof DIALOGS | null>(null);
  const ShownDialog = dialog.value && DIALOGS[dialog.value];
  const problems = view.value?.problems.length ?? 0;
  const afterEdits = (action: () => void) => () => void editsApplied().then(action);
  return (
    <>
      <header>
        <h1>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d="M11 2v13H3zM13 5l7 10h-7zM2 17h20l-3 5H5z" />
          </svg>
          seatrial
        </h1>
        <button class="games" onClick={() => (dialog.value = "games")}>
          Games: <b>{fileStem(work.value.name)}</b> <span aria-hidden="true">▾</span>
        </button>
        <nav aria-label="Screens">
          {SCREENS.map((name) => (
            <button
              key={name}
              aria-current={screen.value === name}
              onClick={() => (screen.value = name)}
            >
              {name}
              {name === "Rules" && problems > 0 && (
                <span class="badge" title="Problems">
                  {problems}
                </span>
              )}
            </button>
          ))}
        </nav>
        <span class="saved">{savedStatus.value}</span>
        <div class="tools">
          <button disabled={!canUndo.value} title="Ctrl+Z" onClick={afterEdits(undo)}>
            Undo
          </button>
          <button disabled={!canRedo.value} title="Ctrl+Shift+Z" onClick={afterEdits(redo)}>
            Redo
          </button>
          <button onClick={() => (dialog.value = "open")}>Open</button>
          <button onClick={() => (dialog.value = "download")}>Download</button>
          <button
            title="The studio itself with this game inside, to send to someone"
            onClick={() => void saveCopy()}
          >
            Save a copy
          </button>
        </div>
      </header>
      {ShownDialog && <ShownDialog onClose={() => (dialog.value = null)} />}
    </>
  );
}
