import type { Asking } from "../state/asking";

export function Running({ asking, title }: { asking: Asking; title?: string }) {
  const state = asking.state.value;
  if (state.is !== "running") return null;
  const { stage, done, duels } = state.progress;
  return (
    <div class="running">
      <span>
        {title && <b>{title}: </b>}
        {stage || "Starting"}…
        {duels > 0 && <span class="note"> {duels.toLocaleString("en")} duels</span>}
      </span>
      <progress value={done} aria-label="Progress" />
      <button onClick={() => asking.close()}>Cancel</button>
    </div>
  );
}
