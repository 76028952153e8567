// The runs of one question: those under way, the latest refusal, and the answers.

import { type Form, isSameForm } from "../state/forms";
import { work } from "../state/history";
import type { QuestionRun } from "../state/questionRun";
import { AnswerPane } from "./AnswerPane";
import { RunStatus } from "./RunStatus";

interface Props {
  /** The runs of the question, the latest first. */
  runs: QuestionRun[];
  /** What the form holds now. */
  form: Form;
  onAskAgain: () => void;
  /** Goes back to an earlier answer. */
  onSelect: (run: QuestionRun) => void;
}

function valuesText({ query }: QuestionRun): string {
  return Object.values(query.asked.values).flat().filter(Boolean).join(", ");
}

function answeredAt({ state: { value: state } }: QuestionRun): number {
  return state.is === "answered" ? state.at : 0;
}

function optionLabel(run: QuestionRun): string {
  const when = new Date(answeredAt(run)).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "medium",
  });
  return [when, valuesText(run)].filter(Boolean).join(": ");
}

export function Answers({ runs, form, onAskAgain, onSelect }: Props) {
  const answered = runs.filter(({ state }) => state.value.is === "answered");
  // A refusal is about one version of the game and of the form, and is hidden when either changes.
  const unanswered = runs.filter((run) =>
    run.state.value.is === "refused"
      ? isSameForm(run.query, form) && run.query.work === work.value
      : !answered.includes(run),
  );
  const [shown] = answered;
  const byTime = answered.toSorted((one, other) => answeredAt(other) - answeredAt(one));
  const choose = (chosen?: QuestionRun) => chosen && onSelect(chosen);
  if (!shown && unanswered.length === 0) return null;
  return (
    <div class="card">
      {unanswered.map((run) => (
        <RunStatus key={run} run={run} title={valuesText(run)} />
      ))}
      {shown && answered.length > 1 && (
        <label class="field">
          <b>Your latest answers</b>
          <select
            value={byTime.indexOf(shown)}
            onChange={(event) => choose(byTime[event.currentTarget.selectedIndex])}
          >
            {byTime.map((run, at) => (
              <option key={run} value={at}>
                {optionLabel(run)}
              </option>
            ))}
          </select>
        </label>
      )}
      {shown && (
        <AnswerPane
          key={shown}
          run={shown}
          isFormChanged={!isSameForm(shown.query, form)}
          onAskAgain={onAskAgain}
        />
      )}
    </div>
  );
}
