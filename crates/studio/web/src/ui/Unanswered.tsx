import type { Asking } from "../state/asking";
import { Problems } from "./Problems";
import { Running } from "./Running";

export function Unanswered({ asking, title }: { asking: Asking; title?: string }) {
  const state = asking.state.value;
  if (state.is === "refused") return <Problems problems={state.problems} />;
  if (state.is !== "running") return <p role="status">Cancelled.</p>;
  return <Running title={title} progress={state.progress} onCancel={() => asking.close()} />;
}
