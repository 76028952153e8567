import { useEffect, useMemo } from "preact/hooks";

import type { Query } from "../engine/protocol";
import { QuestionRun } from "../state/questionRun";

/** Runs a question while the component is mounted, and again when the game or the question changes. */
export function useQuestionRun(query: Query): QuestionRun {
  const run = useMemo(() => new QuestionRun(query), [query.work, JSON.stringify(query.asked)]);
  useEffect(() => () => run.close(), [run]);
  return run;
}
