import { useSignal } from "@preact/signals";

import { openFiles, openText } from "../state/openFiles";
import { Dialog } from "./Dialog";

export function OpenDialog({ onClose }: { onClose: () => void }) {
  const text = useSignal("");
  return (
    <Dialog title="Open" onClose={onClose}>
      <p>
        A <b>game file</b> or a saved copy opens as a game of its own. A <b>sheet</b> (a workbook,
        CSV or table) replaces the ships of the open game, and you can then choose to keep the old
        ones too.
      </p>
      <label class="field">
        <b>Choose files</b>
        <input
          type="file"
          multiple
          onChange={(event) => void openFiles([...(event.currentTarget.files ?? [])]).then(onClose)}
        />
      </label>
      <label class="field">
        <b>Or paste</b>
        <textarea
          rows={6}
          placeholder="Cells from a spreadsheet, with their header row, or a game file"
          onInput={(event) => (text.value = event.currentTarget.value)}
        />
      </label>
      <button
        class="primary"
        disabled={!text.value.trim()}
        onClick={() => void openText(text.value).then(onClose)}
      >
        Open what I pasted
      </button>
      <p class="note">You can also drop a file anywhere on the page. Nothing leaves your device.</p>
    </Dialog>
  );
}
