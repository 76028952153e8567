// All that has been asked under one question: what is running, the latest refusal, and the answers.

import type { Query } from "../engine/study";
import { isSameForm } from "../state/answers";
import type { Asking } from "../state/asking";
import { work } from "../state/history";
import { AnswerPane } from "./AnswerPane";
import { Unanswered } from "./Unanswered";

interface Props {
  /** The latest first. */
  askings: Asking[];
  /** What the form now asks. */
  form: Omit<Query, "work">;
  onAskAgain: () => void;
  /** Goes back to an earlier answer. */
  onRecall: (asking: Asking) => void;
}

function typedIn({ query }: Asking): string {
  return Object.values(query.asked.values).flat().filter(Boolean).join(", ");
}

function timeOf({ state: { value: state } }: Asking): number {
  return state.is === "answered" ? state.at : 0;
}

function label(asking: Asking): string {
  const when = new Date(timeOf(asking)).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "medium",
  });
  return [when, typedIn(asking)].filter(Boolean).join(": ");
}

export function Answers({ askings, form, onAskAgain, onRecall }: Props) {
  const isOfForm = ({ query }: Asking) =>
    isSameForm(query.asked.values, form.asked.values) && query.uploads[0] === form.uploads[0];
  const answered = askings.filter(({ state }) => state.value.is === "answered");
  // A refusal is of one game and one form, and goes when either changes.
  const unanswered = askings.filter((asking) =>
    asking.state.value.is === "refused"
      ? isOfForm(asking) && asking.query.work === work.value
      : !answered.includes(asking),
  );
  const [shown] = answered;
  const byTime = answered.toSorted((one, other) => timeOf(other) - timeOf(one));
  const choose = (chosen?: Asking) => chosen && onRecall(chosen);
  if (!shown && unanswered.length === 0) return null;
  return (
    <div class="card">
      {unanswered.map((asking) => (
        <Unanswered key={asking} asking={asking} title={typedIn(asking)} />
      ))}
      {shown && answered.length > 1 && (
        <label class="field">
          <b>Your latest answers</b>
          <select
            value={byTime.indexOf(shown)}
            onChange={(event) => choose(byTime[event.currentTarget.selectedIndex])}
          >
            {byTime.map((asking, at) => (
              <option key={asking} value={at}>
                {label(asking)}
              </option>
            ))}
          </select>
        </label>
      )}
      {shown && (
        <AnswerPane
          key={shown}
          asking={shown}
          isOfOtherFields={!isOfForm(shown)}
          onAskAgain={onAskAgain}
        />
      )}
    </div>
  );
}
