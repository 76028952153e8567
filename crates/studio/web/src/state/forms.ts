// What has been typed in the form of each question, for each game.

import { signal } from "@preact/signals";

import type { Query } from "../engine/study";

type Form = Omit<Query, "work">;

const forms = signal<Record<string, Form>>({});

export function filledForm(game: string, command: string): Form | undefined {
  return forms.value[`${game}/${command}`];
}

export function fillForm(game: string, { asked, uploads }: Form): void {
  forms.value = { ...forms.peek(), [`${game}/${asked.command}`]: { asked, uploads } };
}
