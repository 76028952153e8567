import type { Asking } from "../state/asking";
import { edit, settled } from "../state/desk";
import { undo, work } from "../state/history";
import { screen } from "../state/place";
import { Told } from "./Problems";

interface Props {
  asking: Asking;
  proposal: string;
  note: string | null;
  /** Whether the game is still the one that the proposal was made for. */
  canApply: boolean;
}

export function Proposal({ asking, proposal, note, canApply }: Props) {
  const apply = async () => {
    const before = work.peek();
    edit({ is: "apply", proposal });
    await settled();
    if (work.peek() !== before) asking.applied.value = work.peek();
  };
  return (
    <div class="proposal">
      <div class="spread">
        <b role="status">
          {asking.applied.value === work.value ? "Applied to your game." : "Proposed changes"}
        </b>
        {asking.applied.value === work.value ? (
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
      {note && (
        <p class="note">
          <Told text={note} />
        </p>
      )}
      <pre tabIndex={0}>{proposal}</pre>
    </div>
  );
}
