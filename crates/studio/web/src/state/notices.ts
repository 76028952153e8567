// The banner that reports on the user's latest action.

import { signal } from "@preact/signals";
import type { Problem } from "rust";

interface Notice {
  title: string;
  lines?: string[];
  problems?: Problem[];
  action?: { label: string; onClick: () => void };
  /** A sticky notice stays until it is dismissed. Any other goes with the next change to the game. */
  isSticky?: boolean;
}

export const notice = signal<Notice | null>(null);

export function clearNotice(): void {
  if (!notice.peek()?.isSticky) notice.value = null;
}

export function problemOf(error: unknown): Problem {
  const message = error instanceof Error ? error.message : String(error);
  return { message, help: null, place: null, span: null };
}

/** Gives an exception the shape in which the engine reports a failure. */
export const failureOf = (error: unknown) => ({ problems: [problemOf(error)] });
