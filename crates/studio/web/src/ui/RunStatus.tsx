import type { QuestionRun } from "../state/questionRun";
import { Problems } from "./Problems";
import { ProgressBar } from "./ProgressBar";

/** Shows a run that has no answer: its progress, its problems, or that it was cancelled. */
export function RunStatus({ run, title }: { run: QuestionRun; title?: string }) {
  const state = run.state.value;
  if (state.is === "refused") return <Problems problems={state.problems} />;
  if (state.is !== "running") return <p role="status">Cancelled.</p>;
  return <ProgressBar title={title} progress={state.progress} onCancel={() => run.close()} />;
}
