// Keys and clicks in a table.

const ROW_STEPS: Partial<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1, Enter: 1 };
/** In a closed drop-down, each of these keys would choose another value. */
const SELECT_KEYS = ["ArrowLeft", "ArrowRight", "Home", "End", "PageUp", "PageDown"];

/** Whether an input method (IME) is handling the key. For the last key, Safari says so only by its code. */
export function isComposing(event: KeyboardEvent): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  return event.isComposing || event.keyCode === 229;
}

/** Up, down and Enter move within a column, as in a spreadsheet. Space or Alt+↓ opens a drop-down. */
export function moveInColumn(event: KeyboardEvent): void {
  const { target, key } = event;
  if (isComposing(event) || event.altKey) return;
  if (target instanceof HTMLSelectElement && SELECT_KEYS.includes(key)) event.preventDefault();
  const step = key === "Enter" && event.shiftKey ? -1 : ROW_STEPS[key];
  if (!step || !(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
  event.preventDefault();
  const [cell, row] = [target.closest<HTMLTableCellElement>("td, th"), target.closest("tr")];
  const next = step < 0 ? row?.previousElementSibling : row?.nextElementSibling;
  next?.children[cell?.cellIndex ?? 0]?.querySelector<HTMLElement>("input, select")?.focus();
}

/** Swallows the rest of a double click whose first click moved the rows, as it would land on another row. */
export function ignoreRepeatedClicks(): void {
  const listeners = new AbortController();
  const ignore = (event: MouseEvent) => {
    if (event.detail > 1) {
      event.preventDefault();
      event.stopPropagation();
    } else listeners.abort();
  };
  for (const type of ["mousedown", "click"] as const)
    addEventListener(type, ignore, { capture: true, signal: listeners.signal });
}
