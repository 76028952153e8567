// One figure of the map: why it is so, and a duel to watch.

import type { Asked } from "rust";

import { work } from "../state/history";
import { AnswerPane } from "./AnswerPane";
import { Dialog } from "./Dialog";
import { useAsking } from "./useAsking";
import { Watch } from "./Watch";

export function DuelDialog({ values, onClose }: { values: Asked["values"]; onClose: () => void }) {
  const asking = useAsking(work.value, { command: "duel", values });
  return (
    <Dialog title={`${String(values.a)} v ${String(values.b)}`} isWide onClose={onClose}>
      <div class="duel">
        <Watch work={work.value} asked={{ command: "replay", values }} />
        <div>
          <AnswerPane asking={asking} />
        </div>
      </div>
    </Dialog>
  );
}
