// Shows the answer to any question.

import type { Piece, Project } from "rust";

import { downloadAnswer } from "../state/downloads";
import { editorWorker } from "../state/editorWorker";
import { isSameJson } from "../state/equality";
import { work } from "../state/history";
import type { QuestionRun } from "../state/questionRun";
import { EngineText, LazyDetails } from "./controls";
import { FORMATS } from "./DownloadDialog";
import { DuelReplay } from "./DuelReplay";
import { Warnings } from "./Problems";
import { Proposal } from "./Proposal";
import { ReplayPlayer } from "./ReplayPlayer";
import { RunStatus } from "./RunStatus";
import { usePromise } from "./usePromise";

interface Props {
  run: QuestionRun;
  /** Whether the form has been changed since the question was asked. */
  isFormChanged?: boolean;
  onAskAgain?: () => void;
}

function AnswerPiece({ piece, run }: { piece: Piece; run: QuestionRun }) {
  switch (piece.is) {
    case "markup":
      return <div dangerouslySetInnerHTML={{ __html: piece.html }} />;
    case "replay":
      return <ReplayPlayer replay={piece.frames} />;
    case "watch":
      return (
        <LazyDetails summary={piece.label}>
          <DuelReplay {...run.query} asked={piece.asked} />
        </LazyDetails>
      );
  }
}

/** Whether `part` of both works is the same game, comments apart. It is `undefined` until that is known. */
function useIsSameGame(one: Project, other: Project, part: "text" | "kept"): boolean | undefined {
  const isSameText = one[part] === other[part] && isSameJson(one.beside, other.beside);
  const gameOf = (work: Project) => ({ ...work, text: work[part] });
  const compare = async () =>
    isSameText || editorWorker.call("isSameGame", [gameOf(one), gameOf(other)]);
  const isSame = usePromise(compare, [one, other]);
  return isSameText || isSame;
}

export function AnswerPane({ run, isFormChanged, onAskAgain }: Props) {
  const [state, { work: askedWork, asked }] = [run.state.value, run.query];
  const isSameGame = useIsSameGame(work.value, askedWork, "text");
  // Only a comparison depends on the kept version.
  const keptSource = asked.command === "diff" ? work.value : askedWork;
  const isSameKept = useIsSameGame(keptSource, askedWork, "kept");
  if (state.is !== "answered") return <RunStatus run={run} />;
  const { answer } = state;
  const isGameChanged = isSameGame === false || isSameKept === false;
  const download = (format: string) => void downloadAnswer("Your download", run.runner, format);
  const isStale = isGameChanged || isFormChanged;
  return (
    <article data-state={isSameGame && isSameKept && !isFormChanged ? "firm" : "stale"}>
      {isStale && (
        <div class="banner has-problem space-between" role="status">
          <span>
            <b>Out of date.</b>{" "}
            {isGameChanged ? "The game has changed" : "The question has changed"} since this was
            worked out.
          </span>
          {onAskAgain && <button onClick={onAskAgain}>Ask again</button>}
        </div>
      )}
      <div class="figures">
        <h2 class="title">{answer.title}</h2>
        {answer.findings.length > 0 && (
          <ul class={`findings ${answer.has_failed ? "has-problem" : ""}`}>
            {answer.findings.map((finding) => (
              <li key={finding}>
                <EngineText text={finding} />
              </li>
            ))}
          </ul>
        )}
      </div>
      <Warnings warnings={answer.warnings} />
      <Proposal run={run} answer={answer} canApply={isSameGame === true} />
      <div class="figures pieces">
        {answer.pieces.map((piece, at) => (
          <AnswerPiece key={at} piece={piece} run={run} />
        ))}
      </div>
      {answer.caveat && <p class="note">{answer.caveat}</p>}
      <div class="row downloads">
        <b>Download</b>
        {Object.entries(FORMATS).map(([extension, label]) => (
          <button key={extension} onClick={() => download(extension)}>
            {label}
          </button>
        ))}
      </div>
      <p class="note">
        {answer.small_print.join(" ")} On the command line: <code>{answer.command}</code>
      </p>
    </article>
  );
}
