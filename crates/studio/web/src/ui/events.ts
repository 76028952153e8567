// Keys and clicks in a table.

const STEPS: Partial<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1, Enter: 1 };
/** In a drop-down that is closed, each of these would choose another value. */
const CHOOSING = ["ArrowLeft", "ArrowRight", "Home", "End", "PageUp", "PageDown"];

/** Whether an input method has the key. Safari says so of the last one only by its code. */
export function isComposing(event: KeyboardEvent): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  return event.isComposing || event.keyCode === 229;
}

/** Up, down and Enter move within a column, as in a spreadsheet. Space or Alt+↓ opens a drop-down. */
export function moveInColumn(event: KeyboardEvent): void {
  const { target, key } = event;
  if (isComposing(event) || event.altKey) return;
  if (target instanceof HTMLSelectElement && CHOOSING.includes(key)) event.preventDefault();
  const step = key === "Enter" && event.shiftKey ? -1 : STEPS[key];
  if (!step || !(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
  event.preventDefault();
  const [cell, row] = [target.closest<HTMLTableCellElement>("td, th"), target.closest("tr")];
  const next = step < 0 ? row?.previousElementSibling : row?.nextElementSibling;
  next?.children[cell?.cellIndex ?? 0]?.querySelector<HTMLElement>("input, select")?.focus();
}

/** Call it on a click that moves the rows, since the rest of a double click would land on something else. */
export function ignoreRepeatedClicks(): void {
  const done = new AbortController();
  const ignore = (event: MouseEvent) => {
    if (event.detail > 1) {
      event.preventDefault();
      event.stopPropagation();
    } else done.abort();
  };
  for (const type of ["mousedown", "click"] as const)
    addEventListener(type, ignore, { capture: true, signal: done.signal });
}
