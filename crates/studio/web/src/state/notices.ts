// What the page has to say of something that was just done.

import { signal } from "@preact/signals";
import type { Problem } from "rust";

export interface Notice {
  title: string;
  lines?: string[];
  problems?: Problem[];
  action?: { label: string; act: () => void };
  /** Any other goes with the next change to the game. */
  lasts?: boolean;
}

export const notice = signal<Notice | null>(null);

export function problemOf(error: unknown): Problem {
  return {
    message: error instanceof Error ? error.message : String(error),
    help: null,
    place: null,
    span: null,
  };
}

export function forgetNotice(): void {
  if (!notice.peek()?.lasts) notice.value = null;
}
