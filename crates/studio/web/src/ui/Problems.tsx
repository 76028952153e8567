import type { Problem } from "rust";

import { view } from "../state/desk";
import { screen, wantedSpan } from "../state/place";

/** The engine puts names in `backticks`. */
export function Told({ text }: { text: string }) {
  return (
    <>{text.split(/`([^`]*)`/).map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</>
  );
}

export function Problems({ problems }: { problems: Problem[] }) {
  const show = (span: [number, number]) => {
    screen.value = "Rules";
    wantedSpan.value = span;
  };
  return problems.length === 0 ? null : (
    <ul class="problems" role="alert">
      {problems.map(({ message, help, place, span }, at) => (
        <li key={at}>
          {span ? (
            <button class="link" onClick={() => show(span)}>
              {place}
            </button>
          ) : (
            place && <b>{place}</b>
          )}
          {place && ": "}
          <Told text={message} />
          {help && (
            <div class="note">
              <Told text={help} />
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}

export function Warnings({ warnings }: { warnings: string[] }) {
  return (
    <>
      {warnings.map((warning) => (
        <p key={warning} class="warning">
          <b>Warning:</b> <Told text={warning} />
        </p>
      ))}
    </>
  );
}

export function GameProblems() {
  return (
    <div class="doubts">
      <Problems problems={view.value?.problems ?? []} />
      <Warnings warnings={view.value?.warnings ?? []} />
    </div>
  );
}
