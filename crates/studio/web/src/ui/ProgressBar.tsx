import type { Progress } from "../engine/protocol";

interface Props {
  title?: string;
  progress: Progress;
  onCancel: () => void;
}

export function ProgressBar({ title, progress: { stage, done, duels }, onCancel }: Props) {
  return (
    <div class="running">
      <span>
        {title && <b>{title}: </b>}
        {stage || "Working"}…
        {duels > 0 && <span class="note"> {duels.toLocaleString("en")} duels</span>}
      </span>
      <progress value={done} aria-label="Progress" />
      <button onClick={onCancel}>Cancel</button>
    </div>
  );
}
