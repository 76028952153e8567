// An answer, whatever its question was.

import { useSignal } from "@preact/signals";
import type { Piece } from "rust";

import type { Asking } from "../state/asking";
import { work } from "../state/history";
import { downloadAnswer } from "../state/transfer";
import { FORMATS } from "./DownloadDialog";
import { Player } from "./Player";
import { Told, Warnings } from "./Problems";
import { Proposal } from "./Proposal";
import { Unanswered } from "./Unanswered";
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
          {isOpen.value && (
            <Watch work={asking.work} asked={piece.asked} uploads={asking.uploads} />
          )}
        </details>
      );
  }
}

export function AnswerPane({ asking, isOfOtherFields, onAskAgain }: Props) {
  const state = asking.state.value;
  if (state.is !== "answered") return <Unanswered asking={asking} />;
  const { answer } = state;
  const isOfOtherGame =
    work.value.text !== asking.work.text ||
    (asking.asked.command === "diff" && work.value.kept !== asking.work.kept);
  const isStale = isOfOtherGame || isOfOtherFields;
  return (
    <article data-state={isStale ? "stale" : "firm"}>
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
      {answer.proposal && <Proposal asking={asking} proposal={answer.proposal} />}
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
