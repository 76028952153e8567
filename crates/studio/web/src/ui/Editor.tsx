// The text editor for the game file, with the engine's completions, help and problems.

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

import { editorWorker } from "../state/editorWorker";
import { commit, work } from "../state/history";
import { spanToReveal } from "../state/navigation";
import { isViewCurrent, view } from "../state/view";
import { EngineText } from "./controls";

/** Keystrokes that are at shorter this far apart are one step to undo. */
const UNDO_GROUP_MS = 1000;
const DEFAULT_HINT =
  "Policies and house rules are here, with all that the tables hold. Ctrl+Space offers what fits.";
/** Marks a change that came from elsewhere in the page, such as an undo, and is not to be committed. */
const externalChange = Annotation.define<true>();

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "#5d6b78", fontStyle: "italic" },
  { tag: tags.atom, color: "#14406b", fontWeight: "700" },
  { tag: tags.string, color: "#8a4500" },
  { tag: tags.number, color: "#1a64a8" },
]);

/** Enter accepts a completion, so none pops up unasked where Enter more likely means a new line. */
async function complete(context: CompletionContext) {
  if (!context.explicit && !context.matchBefore(/[\p{L}_."']/u)) return null;
  const { from, to, options } = await editorWorker.call("complete", [work.peek(), context.pos]);
  const typed = context.state.sliceDoc(from, to);
  if (!context.explicit && options.some(({ apply }) => apply === typed)) return null;
  // A completion is matched against what is before the cursor, but replaces the rest of the word too.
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
  const help = await editorWorker.call("explain", [work.peek(), pos]);
  const dom = Object.assign(document.createElement("div"), {
    className: "key-help",
    textContent: help,
  });
  return help ? { pos, create: () => ({ dom }) } : null;
});

function updateListener(hint: Signal<string>) {
  let [undoGroup, typedAt] = [{}, 0];
  return (update: ViewUpdate) => {
    const isExternal = update.transactions.some((change) => change.annotation(externalChange));
    if (update.docChanged && !isExternal) {
      if (Date.now() - typedAt > UNDO_GROUP_MS) undoGroup = {};
      typedAt = Date.now();
      commit({ ...work.peek(), text: update.state.doc.toString() }, undoGroup);
    }
    if (update.selectionSet) {
      void editorWorker
        .call("explain", [work.peek(), update.state.selection.main.head])
        .then((help) => (hint.value = help ?? DEFAULT_HINT));
    }
  };
}

/** Replaces only what differs, so that the view stays put and an undo shows where it acted. */
function syncText(editor: EditorView, text: string): void {
  const old = editor.state.doc.toString();
  if (old === text) return;
  const shorter = Math.min(old.length, text.length);
  let [from, tail] = [0, 0];
  while (from < shorter && old[from] === text[from]) from++;
  while (from + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const insert = editor.state.toText(text.slice(from, text.length - tail));
  editor.dispatch({
    changes: { from, to: old.length - tail, insert },
    selection: { anchor: from + insert.length },
    scrollIntoView: editor.hasFocus,
    annotations: externalChange.of(true),
  });
}

function diagnostics(): Diagnostic[] {
  return (view.value?.problems ?? []).flatMap(({ span, message, help }) => {
    const text = help ? `${message}\n${help}` : message;
    return span ? { from: span[0], to: span[1], severity: "error", message: text } : [];
  });
}

export function Editor() {
  const [container, hint] = [useRef<HTMLDivElement>(null), useSignal(DEFAULT_HINT)];
  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: container.current ?? undefined,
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
        EditorView.updateListener.of(updateListener(hint)),
      ],
    });
    const disposers = [
      effect(() => syncText(editor, work.value.text)),
      effect(() => {
        if (isViewCurrent.value) editor.dispatch(setDiagnostics(editor.state, diagnostics()));
      }),
      effect(() => {
        if (!spanToReveal.value) return;
        const clamp = (position: number) => Math.min(position, editor.state.doc.length);
        const [anchor, head] = [clamp(spanToReveal.value[0]), clamp(spanToReveal.value[1])];
        editor.dispatch({
          selection: { anchor, head },
          effects: EditorView.scrollIntoView(anchor, { y: "center" }),
        });
        editor.focus();
        spanToReveal.value = null;
      }),
    ];
    return () => {
      for (const dispose of disposers) dispose();
      editor.destroy();
    };
  }, []);

  const goTo = (header: string) => {
    const at = work.peek().text.indexOf(`\n${header}`) + 1;
    spanToReveal.value = [at, at + header.length];
  };
  const headers = new Set(work.value.text.match(/^\[.*?\]+/gm)?.slice(0, 300));
  return (
    <>
      <div class="space-between">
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
      <div class="editor" ref={container} />
      <p class="hint" aria-live="polite">
        <EngineText text={hint.value} />
      </p>
    </>
  );
}
