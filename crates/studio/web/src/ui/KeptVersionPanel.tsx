// Says what has changed since the kept version of the game, and offers to keep or drop the changes.

import { editsApplied } from "../state/editQueue";
import { commit, draftEpoch, undo, work } from "../state/history";
import { mapOptions } from "../state/mapOptions";
import { showComparison } from "../state/navigation";
import { notice } from "../state/notices";
import { view } from "../state/view";
import * as winRates from "../state/winRates";
import { Paragraphs } from "./controls";

async function keepChanges(): Promise<void> {
  await editsApplied();
  commit({ ...work.peek(), kept: work.peek().text });
  draftEpoch.value++;
}

async function dropChanges(): Promise<void> {
  await editsApplied();
  commit({ ...work.peek(), text: work.peek().kept });
  draftEpoch.value++;
  const action = { label: "Bring the changes back", onClick: undo };
  notice.value = { title: "The game is back at its kept version.", action };
}

export function KeptVersionPanel() {
  const [{ text, kept }, rates] = [work.value, winRates.current.value];
  return text === kept ? null : (
    <div class="kept-version">
      <p>
        <b>Changed since you began, or last kept a version.</b>
      </p>
      <div class="row">
        <button class="primary" disabled={!view.value?.hash} onClick={() => void keepChanges()}>
          Keep this version
        </button>
        <button onClick={() => void dropChanges()}>Drop the changes</button>
        <button onClick={showComparison}>Compare in full</button>
      </div>
      <p class="note">
        ▲ and ▼ are points of win rate. • is a change in how long a fight lasts, or how it ends.
      </p>
      <Paragraphs texts={rates?.changes} isNote />
      {rates?.moves?.length === 0 && rates.isRepriced && !mapOptions.value.budget?.length && (
        <p class="note">
          A price changes no fight of one against one. To see what it does, choose “Equal money”.
        </p>
      )}
    </div>
  );
}
