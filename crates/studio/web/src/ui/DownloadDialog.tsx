import type { ComponentChildren } from "preact";
import type { FilledForm } from "rust";

import {
  askForFile,
  decimalComma,
  downloadFile,
  downloadGame,
  parentsNote,
} from "../state/downloads";
import { editorWorker } from "../state/editorWorker";
import { work } from "../state/history";
import { effectiveOptions } from "../state/winRates";
import { Dialog } from "./Dialog";
import { usePromise } from "./usePromise";

export const FORMATS = { xlsx: "Workbook", csv: "CSV", html: "Page", md: "Markdown", json: "JSON" };

type Format = keyof typeof FORMATS;

function Item(props: { title: string; note: string; children: ComponentChildren }) {
  return (
    <li class="space-between">
      <span>
        <b>{props.title}</b>
        <br />
        <span class="note">{props.note}</span>
      </span>
      <span class="row">{props.children}</span>
    </li>
  );
}

export function DownloadDialog({ onClose }: { onClose: () => void }) {
  const parents = usePromise(() => editorWorker.call("parents", [work.value]), [work.value]);
  const gameNote = parentsNote(parents ?? []) ?? "All of the game, with its comments.";
  const buttons = (title: string, asked: FilledForm, formats: Format[]) =>
    formats.map((format) => (
      <button
        key={format}
        aria-label={`${title}: ${FORMATS[format]}`}
        onClick={() => {
          void askForFile(title, asked, format);
          onClose();
        }}
      >
        {FORMATS[format]}
      </button>
    ));
  const matrix = { command: "matrix", values: effectiveOptions.value };
  return (
    <Dialog title="Download" onClose={onClose}>
      <ul class="plain-list">
        <Item title="The game file" note={gameNote}>
          <button onClick={() => void downloadGame().then(onClose)}>{work.value.name}</button>
          {Object.entries(work.value.beside).map(([name, text]) => (
            <button key={name} onClick={() => downloadFile(name, text)}>
              {name}
            </button>
          ))}
        </Item>
        <Item title="The ships" note="Edit them in a spreadsheet, and open it here again.">
          {buttons("The ships", { command: "ships", values: {} }, ["xlsx", "csv"])}
        </Item>
        <Item title="Win rates" note="Who beats whom, with the map's money, sides and tactics.">
          {buttons("Win rates", matrix, ["xlsx", "csv"])}
        </Item>
        <Item
          title="The report"
          note="Prices, win rates and open rulings. It can take a minute or more."
        >
          {buttons("The report", { command: "report", values: {} }, ["html", "xlsx"])}
        </Item>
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
