import { useSignal } from "@preact/signals";
import type { TargetedEvent } from "preact";
import { useRef } from "preact/hooks";
import type { Edit } from "rust";

import { edit, inView, type Plan, refuse, type Run } from "../state/desk";
import { leaps } from "../state/history";
import type { RowIds } from "../state/rowIds";
import { isComposing } from "./events";

/**
 * Makes each keystroke in a box an edit. What is typed stays as it is typed, until the box is left or the
 * game leaps. Esc takes back all of it, so that the game is again as it was written.
 */
export function useTyping(held: string, editOf: (typed: string, rows: RowIds) => Edit) {
  const typed = useSignal<{ text: string; before: string; leap: number; run: Run } | null>(null);
  const isLeft = useRef(false);
  // Quick keystrokes can come before the next render, so each handler reads this anew.
  const current = () => (typed.value?.leap === leaps.value ? typed.value : null);
  const type = (text: string, plan: Plan = (rows) => [editOf(text, rows)]) => {
    const now = current();
    const { before, run } = now && !isLeft.current ? now : { before: held, run: {} };
    [typed.value, isLeft.current] = [{ text, before, run, leap: leaps.peek() }, false];
    edit(plan, run);
  };
  const leave = async () => {
    const left = typed.peek();
    isLeft.current = true;
    await inView();
    if (left?.run.refusal) refuse(left.run.refusal);
    if (typed.peek() === left) typed.value = null;
  };
  return {
    value: current()?.text ?? held,
    choose: (text: string) => {
      type(text);
      void leave();
    },
    handlers: {
      onInput: (event: TargetedEvent<HTMLInputElement>) => type(event.currentTarget.value),
      onBlur: () => void leave(),
      onKeyDown: (event: KeyboardEvent) => {
        const now = current();
        if (event.key !== "Escape" || !now || isComposing(event)) return;
        type(now.before, () => []);
        void leave();
      },
    },
  };
}
