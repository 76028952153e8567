// An answer, whatever its question was.

import { useSignal } from "@preact/signals";
import type { Piece, Work } from "rust";

import type { Asking } from "../state/asking";
import { desk } from "../state/desk";
import { downloadAnswer } from "../state/downloads";
import { work } from "../state/history";
import { FORMATS } from "./DownloadDialog";
import { Player } from "./Player";
import { Told, Warnings } from "./Problems";
import { Proposal } from "./Proposal";
import { Unanswered } from "./Unanswered";
import { useAwaited } from "./useAwaited";
import { Watch } from "./Watch";

interface Props {
  asking: Asking;
  isOfOtherFields?: boolean;
  onAskAgain?: () => void;
}

function Shown({ piece, asking }: { piece: Piece; asking: Asking }) {
  const isOpen = useSignal(false);
  switch (piece.is) {
    case "markup":
      return <div dangerouslySetInnerHTML={{ __html: piece.html }} />;
    case "film":
      return <Player film={piece.film} />;
    case "watch":
      return (
        <details onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
          <summary>{piece.label}</summary>
          {isOpen.value && <Watch {...asking.query} asked={piece.asked} />}
        </details>
      );
  }
}

/** Whether one text of two works gives the same game, comments apart. It is `undefined` until that is known. */
function useIsSameGame(one: Work, other: Work, part: "text" | "kept"): boolean | undefined {
  const isSameText =
    one[part] === other[part] && JSON.stringify(one.beside) === JSON.stringify(other.beside);
  const compare = async () =>
    isSameText ||
    desk.call("isSameGame", [
      { ...one, text: one[part] },
      { ...other, text: other[part] },
    ]);
  const isSame = useAwaited(compare, [one, other]);
  return isSameText || isSame;
}

export function AnswerPane({ asking, isOfOtherFields, onAskAgain }: Props) {
  const [state, { work: then, asked }] = [asking.state.value, asking.query];
  const isSameGame = useIsSameGame(work.value, then, "text");
  const isSameKept = useIsSameGame(asked.command === "diff" ? work.value : then, then, "kept");
  if (state.is !== "answered") return <Unanswered asking={asking} />;
  const { answer } = state;
  const isOfOtherGame = isSameGame === false || isSameKept === false;
  const isStale = isOfOtherGame || isOfOtherFields;
  return (
    <article data-state={isSameGame && isSameKept && !isOfOtherFields ? "firm" : "stale"}>
      {isStale && (
        <div class="banner amiss spread" role="status">
          <span>
            <b>Out of date.</b>{" "}
            {isOfOtherGame ? "The game has changed" : "The question has changed"} since this was
            worked out.
          </span>
          {onAskAgain && <button onClick={onAskAgain}>Ask again</button>}
        </div>
      )}
      <div class="figures">
        <h2 class="title">{answer.title}</h2>
        {answer.findings.length > 0 && (
          <ul class={`findings ${answer.is_amiss ? "amiss" : ""}`}>
            {answer.findings.map((finding) => (
              <li key={finding}>
                <Told text={finding} />
              </li>
            ))}
          </ul>
        )}
      </div>
      <Warnings warnings={answer.warnings} />
      {answer.proposal && (
        <Proposal
          asking={asking}
          proposal={answer.proposal}
          note={answer.proposal_note}
          canApply={isSameGame === true}
        />
      )}
      <div class="figures pieces">
        {answer.pieces.map((piece, at) => (
          <Shown key={at} piece={piece} asking={asking} />
        ))}
      </div>
      {answer.caveat && <p class="note">{answer.caveat}</p>}
      <div class="row downloads">
        <b>Download</b>
        {Object.entries(FORMATS).map(([extension, label]) => (
          <button key={extension} onClick={() => void downloadAnswer(asking, extension)}>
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
