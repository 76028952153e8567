// Small components that several screens share.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";

/** Shows text from the engine, which puts names in `backticks`. */
export function EngineText({ text }: { text: string }) {
  const parts = text.split(/`([^`]*)`/);
  return <>{parts.map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</>;
}

/** Shows a paragraph for each of the engine's `texts`. */
export function Paragraphs({ texts = [], isNote }: { texts?: string[]; isNote?: boolean }) {
  return texts.map((text) => (
    <p key={text} class={isNote ? "note" : undefined}>
      <EngineText text={text} />
    </p>
  ));
}

/** A `details` element whose children are mounted only while it is open. */
export function LazyDetails(props: { summary: string; children: ComponentChildren }) {
  const isOpen = useSignal(false);
  return (
    <details onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
      <summary>{props.summary}</summary>
      {isOpen.value && props.children}
    </details>
  );
}

/** The `onSubmit` of a form whose fields take effect as they change. */
export const ignoreSubmit = (event: Event) => event.preventDefault();

/** Attributes that keep a browser from correcting what is typed in an input. */
export const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;
