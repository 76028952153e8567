// What has been typed in the form of each question, for each game.

import { signal } from "@preact/signals";
import type { FilledForm } from "rust";

import type { Query } from "../engine/protocol";

export type Form = Omit<Query, "work">;
export type FormValues = FilledForm["values"];

const forms = signal<Record<string, Form>>({});

export function getForm(gameId: string, command: string): Form | undefined {
  return forms.value[`${gameId}/${command}`];
}

export function setForm(gameId: string, { asked, uploads }: Form): void {
  forms.value = { ...forms.peek(), [`${gameId}/${asked.command}`]: { asked, uploads } };
}

/** Whether two forms have the same values and the same file. A missing field equals a blank one. */
export function isSameForm(one: Form, other: Form): boolean {
  const [a, b] = [one.asked.values, other.asked.values];
  const isSameField = (id: string) => String(a[id] ?? "") === String(b[id] ?? "");
  return Object.keys({ ...a, ...b }).every(isSameField) && one.uploads[0] === other.uploads[0];
}
