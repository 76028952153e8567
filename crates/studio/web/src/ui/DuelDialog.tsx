// Explains one pairing of the win-rate map, beside a replay of one of its duels.

import type { FormValues } from "../state/forms";
import { work } from "../state/history";
import { AnswerPane } from "./AnswerPane";
import { Dialog } from "./Dialog";
import { DuelReplay } from "./DuelReplay";
import { useQuestionRun } from "./useQuestionRun";

export function DuelDialog({ values, onClose }: { values: FormValues; onClose: () => void }) {
  const run = useQuestionRun({ work: work.value, asked: { command: "duel", values }, uploads: [] });
  return (
    <Dialog title={`${String(values.a)} v ${String(values.b)}`} isWide onClose={onClose}>
      <div class="duel">
        <DuelReplay work={work.value} asked={{ command: "replay", values }} uploads={[]} />
        <div>
          <AnswerPane run={run} />
        </div>
      </div>
    </Dialog>
  );
}
