// Every question, with its form and its latest answers.

import type { Asked, Question } from "rust";

import * as answers from "../state/answers";
import { settled, start, view } from "../state/desk";
import { fillForm, filledForm } from "../state/forms";
import { ensureStored, gameId, work } from "../state/history";
import { question } from "../state/place";
import { uploadOf } from "../state/transfer";
import { Answers } from "./Answers";
import { Fields } from "./Fields";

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
  const game = gameId.value;
  const askings = answers.askingsOf(game, command);
  const { asked, uploads } = filledForm(game, command) ??
    askings[0]?.query ?? { asked: { command, values: firstValues(chosen) }, uploads: [] };
  const { values } = asked;
  const onChange = (values: Asked["values"], files = uploads) =>
    fillForm(game, { asked: { command, values }, uploads: files });
  const onFile = async (id: string, file?: File) => {
    // It may well have the name of the game that is open.
    const name = file?.name === work.peek().name ? `other-${file.name}` : file?.name;
    const files = file && name ? [{ ...(await uploadOf(file)), name }] : [];
    onChange({ ...values, [id]: name ? [name] : [] }, files);
  };
  const ask = async () => {
    onChange(values);
    await settled();
    ensureStored();
    void answers.ask(game, { work: work.peek(), asked, uploads }, start.peek().version);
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
      <Answers
        askings={askings}
        form={{ asked, uploads }}
        onAskAgain={() => void ask()}
        onRecall={(asking) => {
          answers.recall(asking);
          fillForm(game, asking.query);
        }}
      />
    </div>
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
            {answers
              .askingsOf(gameId.value, command)
              .some(({ state }) => state.value.is === "running") && (
              <span class="note"> working…</span>
            )}
          </button>
        ))}
      </nav>
      {chosen && <Form key={chosen.command} chosen={chosen} />}
    </div>
  );
}
