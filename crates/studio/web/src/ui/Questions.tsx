// Every question, with its form and its latest answers.

import type { Field, Question } from "rust";

import * as answers from "../state/answers";
import { engineInfo } from "../state/editorWorker";
import { editsApplied } from "../state/editQueue";
import { type FormValues, getForm, setForm } from "../state/forms";
import { ensureStored, gameId, work } from "../state/history";
import { question } from "../state/navigation";
import { readUpload } from "../state/openFiles";
import { view } from "../state/view";
import { Answers } from "./Answers";
import { Fields } from "./Fields";

/** Fills the required fields that name sides with the game's first ships or hulls. */
function initialValues({ fields }: Question): FormValues {
  const needed = fields.filter(
    ({ required, offer }) => required && (offer === "ships" || offer === "hulls"),
  );
  const nthName = ({ offer }: Field, at: number) =>
    offer && view.value?.suggestions[offer]?.[at]?.[0];
  return Object.fromEntries(needed.map((field, at) => [field.id, [nthName(field, at) ?? ""]]));
}

function QuestionForm({ chosen }: { chosen: Question }) {
  const { command, fields, about } = chosen;
  const game = gameId.value;
  const runs = answers.runsOf(game, command);
  const { asked, uploads } = getForm(game, command) ??
    runs[0]?.query ?? { asked: { command, values: initialValues(chosen) }, uploads: [] };
  const { values } = asked;
  const onChange = (values: FormValues, files = uploads) =>
    setForm(game, { asked: { command, values }, uploads: files });
  const onFile = async (id: string, file?: File) => {
    // The file may well have the same name as the open game, from which it must be told apart.
    const name = file?.name === work.peek().name ? `other-${file.name}` : file?.name;
    const files = file && name ? [{ ...(await readUpload(file)), name }] : [];
    onChange({ ...values, [id]: name ? [name] : [] }, files);
  };
  const ask = async () => {
    onChange(values);
    await editsApplied();
    ensureStored();
    void answers.ask(game, { work: work.peek(), asked, uploads }, engineInfo.peek().version);
    requestAnimationFrame(() =>
      document.querySelector(".asked > div")?.scrollIntoView({ block: "nearest" }),
    );
  };
  const shared = { values, onChange, onFile: (id: string, file?: File) => void onFile(id, file) };
  const [title, rest] = about.split(/(?<=\?) /);
  const advanced = fields.filter(({ seldom }) => seldom);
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
        {advanced.length > 0 && (
          <details>
            <summary>More options</summary>
            <Fields fields={advanced} {...shared} />
          </details>
        )}
        <button class="primary">Find out</button>
      </form>
      <Answers
        runs={runs}
        form={{ asked, uploads }}
        onAskAgain={() => void ask()}
        onSelect={(run) => {
          answers.selectRun(run);
          setForm(game, run.query);
        }}
      />
    </div>
  );
}

export function Questions() {
  const suggestions = view.value?.suggestions;
  const questions = engineInfo.value.questions.filter(({ fields }) =>
    fields.every(({ offer }) => offer !== "hulls" || suggestions?.hulls?.length),
  );
  const chosen = questions.find(({ command }) => command === question.value) ?? questions[0];
  const isRunning = (command: string) =>
    answers.runsOf(gameId.value, command).some(({ state }) => state.value.is === "running");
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
            {isRunning(command) && <span class="note"> working…</span>}
          </button>
        ))}
      </nav>
      {chosen && <QuestionForm key={chosen.command} chosen={chosen} />}
    </div>
  );
}
