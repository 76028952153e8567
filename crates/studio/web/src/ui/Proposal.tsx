import type { Answer } from "rust";

import { editsApplied, queueEdit } from "../state/editQueue";
import { undo, work } from "../state/history";
import { screen } from "../state/navigation";
import type { QuestionRun } from "../state/questionRun";
import { Paragraphs } from "./controls";

interface Props {
  run: QuestionRun;
  answer: Answer;
  /** Whether the game is still the one that the proposal was made for. */
  canApply: boolean;
}

/** Shows the changes to the game that an answer proposes, if any, with a button that applies them. */
export function Proposal({ run, answer, canApply }: Props) {
  const { proposal, proposal_note: note } = answer;
  if (!proposal) return null;
  const isApplied = run.appliedProject.value === work.value;
  const apply = async () => {
    const before = work.peek();
    queueEdit({ is: "apply", proposal });
    await editsApplied();
    if (work.peek() !== before) run.appliedProject.value = work.peek();
  };
  return (
    <div class="proposal">
      <div class="space-between">
        <b role="status">{isApplied ? "Applied to your game." : "Proposed changes"}</b>
        {isApplied ? (
          <span class="row">
            <button onClick={undo}>Undo this</button>
            <button onClick={() => (screen.value = "Ships")}>See the ships</button>
          </span>
        ) : (
          <button class="primary" disabled={!canApply} onClick={() => void apply()}>
            Apply to my game
          </button>
        )}
      </div>
      {note && <Paragraphs texts={[note]} isNote />}
      <pre tabIndex={0}>{proposal}</pre>
    </div>
  );
}
