import { useSignal } from "@preact/signals";

import { settled, view } from "../state/desk";
import { saveCopy, stem } from "../state/downloads";
import { canRedo, canUndo, redo, savedStatus, undo, work } from "../state/history";
import { SCREENS, screen } from "../state/place";
import { DownloadDialog } from "./DownloadDialog";
import { GamesDialog } from "./GamesDialog";
import { OpenDialog } from "./OpenDialog";

const DIALOGS = { games: GamesDialog, open: OpenDialog, download: DownloadDialog };

export function TopBar() {
  const opened = useSignal<keyof typeof DIALOGS | null>(null);
  const Opened = opened.value && DIALOGS[opened.value];
  const problems = view.value?.problems.length ?? 0;
  return (
    <>
      <header>
        <h1>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d="M11 2v13H3zM13 5l7 10h-7zM2 17h20l-3 5H5z" />
          </svg>
          seatrial
        </h1>
        <button class="games" onClick={() => (opened.value = "games")}>
          Games: <b>{stem(work.value.name)}</b> <span aria-hidden="true">▾</span>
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
          <button
            disabled={!canUndo.value}
            title="Ctrl+Z"
            onClick={() => void settled().then(undo)}
          >
            Undo
          </button>
          <button
            disabled={!canRedo.value}
            title="Ctrl+Shift+Z"
            onClick={() => void settled().then(redo)}
          >
            Redo
          </button>
          <button onClick={() => (opened.value = "open")}>Open</button>
          <button onClick={() => (opened.value = "download")}>Download</button>
          <button
            title="The studio itself with this game inside, to send to someone"
            onClick={() => void saveCopy()}
          >
            Save a copy
          </button>
        </div>
      </header>
      {Opened && <Opened onClose={() => (opened.value = null)} />}
    </>
  );
}
