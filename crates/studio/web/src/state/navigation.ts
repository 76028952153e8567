// Which screen, table and question are showing.

import { signal } from "@preact/signals";

export const SCREENS = ["Ships", "Rules", "Questions"] as const;

export const screen = signal<(typeof SCREENS)[number]>("Ships");
export const section = signal("ships");
export const question = signal("value");
/** A part of the game's text that the text editor is to select and scroll to. */
export const spanToReveal = signal<[number, number] | null>(null);

export function showComparison(): void {
  [screen.value, question.value] = ["Questions", "diff"];
}
