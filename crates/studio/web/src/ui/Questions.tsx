// Every question, with its form and its latest answer.

import { signal } from "@preact/signals";
import type { Asked, Question } from "rust";

import type { Upload } from "../engine/protocol";
import { Asking } from "../state/asking";
import { settled, start, view } from "../state/desk";
import { gameId, work } from "../state/history";
import { question } from "../state/place";
import { uploadOf } from "../state/transfer";
import { AnswerPane } from "./AnswerPane";
import { Fields } from "./Fields";

/** By question. They outlast the screen, so that a search goes on while the ships are edited. */
const forms = signal<Record<string, Asked["values"]>>({});
const askings = signal<Record<string, Asking>>({});
const uploads = new Map<string, Upload>();

gameId.subscribe(() => {
  for (const asking of Object.values(askings.peek())) asking.close();
  [forms.value, askings.value] = [{}, {}];
});

/** Where sides are needed, the first of the game's are a start. */
function firstValues({ fields }: Question): Asked["values"] {
  const needed = fields.filter(
    ({ required, offer }) => required && (offer === "ships" || offer === "hulls"),
  );
  return Object.fromEntries(
    needed.map(({ id, offer }, at) => [
      id,
      [(offer && view.value?.offers[offer]?.[at]?.[0]) ?? ""],
    ]),
  );
}

function Form({ chosen }: { chosen: Question }) {
  const { command, fields, about } = chosen;
  const values = forms.value[command] ?? firstValues(chosen);
  const asking = askings.value[command];
  const onChange = (values: Asked["values"]) =>
    (forms.value = { ...forms.value, [command]: values });
  const onFile = async (id: string, file?: File) => {
    // It may well have the name of the game that is open.
    const name = file?.name === work.peek().name ? `other-${file.name}` : file?.name;
    if (file && name) uploads.set(command, { ...(await uploadOf(file)), name });
    else uploads.delete(command);
    onChange({ ...values, [id]: name ? [name] : [] });
  };
  const ask = async () => {
    await settled();
    askings.peek()[command]?.close();
    const upload = uploads.get(command);
    askings.value = {
      ...askings.peek(),
      [command]: new Asking(work.peek(), { command, values }, upload ? [upload] : []),
    };
    requestAnimationFrame(() =>
      document.querySelector(".asked > div")?.scrollIntoView({ block: "nearest" }),
    );
  };
  const shared = { values, onChange, onFile: (id: string, file?: File) => void onFile(id, file) };
  const [title, rest] = about.split(/(?<=\?) /);
  const seldom = fields.filter(({ seldom }) => seldom);
  return (
    <div class="asked">
      <form
        class="card"
        onSubmit={(event) => {
          event.preventDefault();
          void ask();
        }}
      >
        <h2>{title}</h2>
        {rest && <p class="note">{rest}.</p>}
        <Fields fields={fields.filter(({ seldom }) => !seldom)} {...shared} />
        {fields.some(({ offer, id }) => offer === "ships" && id !== "pin" && id !== "roster") && (
          <p class="note">
            A side can be a fleet: <code>ship:6</code> is six of a ship, <code>ship@ram</code> gives
            it a policy, and <code>one+other</code> joins two kinds.
          </p>
        )}
        {seldom.length > 0 && (
          <details>
            <summary>More options</summary>
            <Fields fields={seldom} {...shared} />
          </details>
        )}
        <button class="primary">Find out</button>
      </form>
      {asking && (
        <div class="card">
          <AnswerPane
            asking={asking}
            isOfOtherFields={
              !isAlike(asking.asked.values, values) || asking.uploads[0] !== uploads.get(command)
            }
            onAskAgain={() => void ask()}
          />
        </div>
      )}
    </div>
  );
}

function isAlike(one: Asked["values"], other: Asked["values"]): boolean {
  return Object.keys({ ...one, ...other }).every(
    (id) => String(one[id] ?? "") === String(other[id] ?? ""),
  );
}

export function Questions() {
  const offers = view.value?.offers;
  const questions = start.value.questions.filter(({ fields }) =>
    fields.every(({ offer }) => offer !== "hulls" || offers?.hulls?.length),
  );
  const chosen = questions.find(({ command }) => command === question.value) ?? questions[0];
  return (
    <div class="questions">
      <nav aria-label="Questions">
        {questions.map(({ command, title, about }) => (
          <button
            key={command}
            title={about}
            aria-current={command === chosen?.command}
            onClick={() => (question.value = command)}
          >
            {title}
            {askings.value[command]?.state.value.is === "running" && (
              <span class="note"> working…</span>
            )}
          </button>
        ))}
      </nav>
      {chosen && <Form key={chosen.command} chosen={chosen} />}
    </div>
  );
}
