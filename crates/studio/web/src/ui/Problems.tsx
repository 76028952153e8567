import type { Problem } from "rust";

import { screen, spanToReveal } from "../state/navigation";
import { view } from "../state/view";
import { EngineText } from "./controls";

export function Problems({ problems }: { problems: Problem[] }) {
  const reveal = (span: [number, number]) => {
    screen.value = "Rules";
    spanToReveal.value = span;
  };
  return problems.length === 0 ? null : (
    <ul class="problems" role="alert">
      {problems.map(({ message, help, place, span }, at) => (
        <li key={at}>
          {span ? (
            <button class="link" onClick={() => reveal(span)}>
              {place}
            </button>
          ) : (
            place && <b>{place}</b>
          )}
          {place && ": "}
          <EngineText text={message} />
          {help && (
            <div class="note">
              <EngineText text={help} />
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
          <b>Warning:</b> <EngineText text={warning} />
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
