// A saved copy: this very page, with a game inside.

import type { Work } from "rust";

import { isWork, newId } from "./shelf";

export interface Copy {
  format: 1;
  id: string;
  work: Work;
}

/** Taken before anything is drawn. */
const blank = document.documentElement.cloneNode(true) as HTMLElement;

export function gameIn(page: Document): Copy | undefined {
  const copy = JSON.parse(
    page.querySelector("script#copy")?.textContent ?? "null",
  ) as Partial<Copy> | null;
  return copy?.format === 1 && typeof copy.id === "string" && isWork(copy.work)
    ? (copy as Copy)
    : undefined;
}

export function copyWith(work: Work): string {
  const slot = blank.querySelector("script#copy");
  const copy: Copy = { format: 1, id: newId(), work };
  // With no `<`, nothing in a game can end the element that holds it.
  if (slot) slot.textContent = JSON.stringify(copy).replaceAll("<", "\\u003c");
  return `<!doctype html>\n${blank.outerHTML}`;
}
