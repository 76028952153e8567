import type { Asking } from "../state/asking";
import { edit, settled } from "../state/desk";
import { undo, work } from "../state/history";
import { screen } from "../state/place";

export function Proposal({ asking, proposal }: { asking: Asking; proposal: string }) {
  const apply = async () => {
    edit({ is: "apply", proposal });
    await settled();
    if (work.peek().text !== asking.work.text) asking.applied.value = work.peek();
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
          <button
            class="primary"
            disabled={work.value.text !== asking.work.text}
            onClick={() => void apply()}
          >
            Apply to my game
          </button>
        )}
      </div>
      <pre tabIndex={0}>{proposal}</pre>
    </div>
  );
}
