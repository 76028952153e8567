// The game file's text, with the engine's completions, help and faults.

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  insertCompletionText,
} from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  hoverTooltip,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { effect, type Signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

import { desk, isSettled, view } from "../state/desk";
import { commit, work } from "../state/history";
import { wantedSpan } from "../state/place";
import { Told } from "./Problems";

/** Typing with no longer a pause than this is one step to undo. */
const PAUSE_MS = 1000;
const USUAL_HINT =
  "Policies and house rules are here, with all that the tables hold. Ctrl+Space offers what fits.";
const fromOutside = Annotation.define<true>();

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "#5d6b78", fontStyle: "italic" },
  { tag: tags.atom, color: "#14406b", fontWeight: "700" },
  { tag: tags.string, color: "#8a4500" },
  { tag: tags.number, color: "#1a64a8" },
]);

/** Enter accepts an offer, so none comes unasked where Enter would more likely be for a new line. */
async function complete(context: CompletionContext) {
  if (!context.explicit && !context.matchBefore(/[\p{L}_."']/u)) return null;
  const { from, to, options } = await desk.call("complete", [work.peek(), context.pos]);
  const typed = context.state.sliceDoc(from, to);
  if (!context.explicit && options.some(({ apply }) => apply === typed)) return null;
  // An offer is matched against what is before the cursor, but replaces the rest of the word too.
  const rest = to - context.pos;
  return {
    from,
    options: options.map(({ label, apply, info }): Completion => ({
      label,
      info: info || undefined,
      apply: (editor, _, start, end) =>
        editor.dispatch(insertCompletionText(editor.state, apply, start, end + rest)),
    })),
  };
}

const helpOnHover = hoverTooltip(async (_, pos) => {
  const help = await desk.call("explain", [work.peek(), pos]);
  const dom = Object.assign(document.createElement("div"), {
    className: "key-help",
    textContent: help,
  });
  return help ? { pos, create: () => ({ dom }) } : null;
});

function listener(hint: Signal<string>) {
  let [run, typedAt] = [{}, 0];
  return (update: ViewUpdate) => {
    if (
      update.docChanged &&
      !update.transactions.some((change) => change.annotation(fromOutside))
    ) {
      if (Date.now() - typedAt > PAUSE_MS) run = {};
      typedAt = Date.now();
      commit({ ...work.peek(), text: update.state.doc.toString() }, run);
    }
    if (update.selectionSet) {
      void desk
        .call("explain", [work.peek(), update.state.selection.main.head])
        .then((help) => (hint.value = help ?? USUAL_HINT));
    }
  };
}

/** Replaces only what differs, so that the view stays put and an undo shows where it acted. */
function show(editor: EditorView, text: string): void {
  const old = editor.state.doc.toString();
  if (old === text) return;
  const most = Math.min(old.length, text.length);
  let [from, tail] = [0, 0];
  while (from < most && old[from] === text[from]) from++;
  while (from + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const insert = editor.state.toText(text.slice(from, text.length - tail));
  editor.dispatch({
    changes: { from, to: old.length - tail, insert },
    selection: { anchor: from + insert.length },
    scrollIntoView: editor.hasFocus,
    annotations: fromOutside.of(true),
  });
}

function diagnostics(): Diagnostic[] {
  return (view.value?.problems ?? []).flatMap(({ span, message, help }) =>
    span
      ? {
          from: span[0],
          to: span[1],
          severity: "error",
          message: help ? `${message}\n${help}` : message,
        }
      : [],
  );
}

export function Editor() {
  const [frame, hint] = [useRef<HTMLDivElement>(null), useSignal(USUAL_HINT)];
  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: frame.current ?? undefined,
      doc: work.peek().text,
      extensions: [
        lineNumbers(),
        lintGutter(),
        highlightActiveLine(),
        search({ top: true }),
        helpOnHover,
        StreamLanguage.define(toml),
        syntaxHighlighting(COLOURS),
        autocompletion({ override: [complete], icons: false }),
        keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...searchKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "The game file" }),
        EditorView.updateListener.of(listener(hint)),
      ],
    });
    const stops = [
      effect(() => show(editor, work.value.text)),
      effect(() => {
        if (isSettled.value) editor.dispatch(setDiagnostics(editor.state, diagnostics()));
      }),
      effect(() => {
        if (!wantedSpan.value) return;
        const [anchor, head] = wantedSpan.value.map((end) =>
          Math.min(end, editor.state.doc.length),
        ) as [number, number];
        editor.dispatch({
          selection: { anchor, head },
          effects: EditorView.scrollIntoView(anchor, { y: "center" }),
        });
        editor.focus();
        wantedSpan.value = null;
      }),
    ];
    return () => {
      for (const stop of stops) stop();
      editor.destroy();
    };
  }, []);

  const goTo = (header: string) => {
    const at = work.peek().text.indexOf(`\n${header}`) + 1;
    wantedSpan.value = [at, at + header.length];
  };
  const headers = new Set(work.value.text.match(/^\[.*?\]+/gm)?.slice(0, 300));
  return (
    <>
      <div class="spread">
        <h2>{work.value.name}</h2>
        <select
          aria-label="Go to"
          value=""
          onChange={(event) => {
            goTo(event.currentTarget.value);
            event.currentTarget.value = "";
          }}
        >
          <option value="">Go to…</option>
          {[...headers].map((header) => (
            <option key={header}>{header}</option>
          ))}
        </select>
      </div>
      <div class="editor" ref={frame} />
      <p class="hint" aria-live="polite">
        <Told text={hint.value} />
      </p>
    </>
  );
}
