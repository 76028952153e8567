import { useSignal } from "@preact/signals";
import type { TargetedEvent } from "preact";
import { useRef } from "preact/hooks";
import type { TableEdit } from "rust";

import { type EditGroup, type LazyEdits, queueEdit, showRejection } from "../state/editQueue";
import { draftEpoch } from "../state/history";
import type { RowIds } from "../state/rowIds";
import { viewUpdated } from "../state/view";
import { isComposing } from "./tableEvents";

/** The text that is being typed in an input, which may be ahead of the game or rejected by it. */
interface Draft {
  text: string;
  /** What the input showed before the first keystroke. */
  original: string;
  /** The draft is dropped when `draftEpoch` no longer has this value. */
  epoch: number;
  group: EditGroup;
}

/**
 * Makes each keystroke in an input an edit. The input shows what was typed until it loses the focus or
 * `draftEpoch` rises, and `savedText` otherwise. Esc takes back all of the typing.
 */
export function useLiveEdit(savedText: string, editOf: (typed: string, rows: RowIds) => TableEdit) {
  const draft = useSignal<Draft | null>(null);
  const isFinished = useRef(false);
  // Quick keystrokes can come before the next render, so each handler reads the draft anew.
  const liveDraft = () => (draft.value?.epoch === draftEpoch.value ? draft.value : null);
  const type = (text: string, edits: LazyEdits = (rows) => [editOf(text, rows)]) => {
    const live = isFinished.current ? null : liveDraft();
    const { original, group } = live ?? { original: savedText, group: {} };
    [draft.value, isFinished.current] = [
      { text, original, group, epoch: draftEpoch.peek() },
      false,
    ];
    queueEdit(edits, group);
  };
  const finish = async () => {
    const last = draft.peek();
    isFinished.current = true;
    await viewUpdated();
    if (last?.group.problems) showRejection(last.group.problems);
    if (draft.peek() === last) draft.value = null;
  };
  return {
    text: liveDraft()?.text ?? savedText,
    /** Makes a whole edit at once, for a checkbox or a drop-down. */
    setValue: (text: string) => {
      type(text);
      void finish();
    },
    handlers: {
      onInput: (event: TargetedEvent<HTMLInputElement>) => type(event.currentTarget.value),
      onBlur: () => void finish(),
      onKeyDown: (event: KeyboardEvent) => {
        const live = liveDraft();
        if (event.key !== "Escape" || !live || isComposing(event)) return;
        type(live.original, () => []);
        void finish();
      },
    },
  };
}
