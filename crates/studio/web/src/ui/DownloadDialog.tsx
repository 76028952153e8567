import type { Asked } from "rust";

import { setUp } from "../state/board";
import { desk } from "../state/desk";
import { askForFile, decimalComma, download, downloadGame, parentsNote } from "../state/downloads";
import { work } from "../state/history";
import { Dialog } from "./Dialog";
import { useAwaited } from "./useAwaited";

export const FORMATS = { xlsx: "Workbook", csv: "CSV", html: "Page", md: "Markdown", json: "JSON" };

export function DownloadDialog({ onClose }: { onClose: () => void }) {
  const parents = useAwaited(() => desk.call("parents", [work.value]), [work.value]);
  const files: [string, string, Asked, (keyof typeof FORMATS)[]][] = [
    [
      "The ships",
      "Edit them in a spreadsheet, and open it here again.",
      { command: "ships", values: {} },
      ["xlsx", "csv"],
    ],
    [
      "Win rates",
      "Who beats whom, with the map's money, sides and tactics.",
      { command: "matrix", values: setUp.value },
      ["xlsx", "csv"],
    ],
    [
      "The report",
      "Prices, win rates and open rulings. It can take a minute or more.",
      { command: "report", values: {} },
      ["html", "xlsx"],
    ],
  ];
  return (
    <Dialog title="Download" onClose={onClose}>
      <ul class="plain">
        <li class="spread">
          <span>
            <b>The game file</b>
            <br />
            <span class="note">
              {parentsNote(parents ?? []) ?? "All of the game, with its comments."}
            </span>
          </span>
          <span class="row">
            <button onClick={() => void downloadGame().then(onClose)}>{work.value.name}</button>
            {Object.entries(work.value.beside).map(([name, text]) => (
              <button key={name} onClick={() => download(name, text)}>
                {name}
              </button>
            ))}
          </span>
        </li>
        {files.map(([title, about, asked, extensions]) => (
          <li key={title} class="spread">
            <span>
              <b>{title}</b>
              <br />
              <span class="note">{about}</span>
            </span>
            <span class="row">
              {extensions.map((extension) => (
                <button
                  key={extension}
                  aria-label={`${title}: ${FORMATS[extension]}`}
                  onClick={() => {
                    void askForFile(title, asked, extension);
                    onClose();
                  }}
                >
                  {FORMATS[extension]}
                </button>
              ))}
            </span>
          </li>
        ))}
      </ul>
      <label>
        <input
          type="checkbox"
          checked={decimalComma.value}
          onChange={(event) => (decimalComma.value = event.currentTarget.checked)}
        />{" "}
        Write every CSV with 0,5 and semicolons, for European spreadsheets
      </label>
    </Dialog>
  );
}
