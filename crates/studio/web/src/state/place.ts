// Which screen is showing.

import { signal } from "@preact/signals";

export const SCREENS = ["Ships", "Rules", "Questions"] as const;

export const screen = signal<(typeof SCREENS)[number]>("Ships");
export const question = signal("value");
/** A part of the text that the editor is to go to. */
export const wantedSpan = signal<[number, number] | null>(null);
