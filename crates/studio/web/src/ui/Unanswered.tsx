import type { Asking } from "../state/asking";
import { Problems } from "./Problems";
import { Running } from "./Running";

export function Unanswered({ asking }: { asking: Asking }) {
  const state = asking.state.value;
  if (state.is === "refused") return <Problems problems={state.problems} />;
  return state.is === "stopped" ? <p role="status">Cancelled.</p> : <Running asking={asking} />;
}
