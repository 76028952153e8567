// A saved copy is this very page as one HTML file, with a game embedded in it.

import type { Project } from "rust";

import { isProject, newId } from "./storage";

export interface SavedCopy {
  format: 1;
  id: string;
  work: Project;
}

/** A snapshot of the page from before anything was rendered. */
const template = document.documentElement.cloneNode(true) as HTMLElement;

export function readSavedCopy(page: Document): SavedCopy | undefined {
  const json = page.querySelector("script#copy")?.textContent ?? "null";
  const copy = JSON.parse(json) as Partial<SavedCopy> | null;
  const isValid = copy?.format === 1 && typeof copy.id === "string" && isProject(copy.work);
  return isValid ? (copy as SavedCopy) : undefined;
}

export function savedCopyHtml(work: Project): string {
  const script = template.querySelector("script#copy");
  const copy: SavedCopy = { format: 1, id: newId(), work };
  // With every `<` escaped, nothing in a game can close the element that holds it.
  if (script) script.textContent = JSON.stringify(copy).replaceAll("<", "\\u003c");
  return `<!doctype html>\n${template.outerHTML}`;
}
