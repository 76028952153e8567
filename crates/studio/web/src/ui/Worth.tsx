// What each ship is worth, beside its cost, and the buttons that take the proposed prices.

import type { TableEdit } from "rust";

import { queueEdit } from "../state/editQueue";
import { draftEpoch } from "../state/history";
import { view } from "../state/view";
import * as worth from "../state/worth";
import { EngineText } from "./controls";

/** Each verdict has a sign as well as a colour. */
const SIGNS: Record<string, string> = { "too cheap": "▲ ", "too dear": "▼ " };

function applyPrices(change: TableEdit): void {
  queueEdit(change);
  draftEpoch.value++;
}

export function WorthHeading() {
  return (
    <th scope="col" class="figure" title="The fair price, from fights between fleets">
      Worth
    </th>
  );
}

export function WorthCell({ row }: { row: string }) {
  const state = worth.state.value;
  const ship = worth.shown.value?.answer?.worth?.ships.find((ship) => ship.row === row);
  if (!ship) return <td class="worth" />;
  const { fair, verdict, proposed, told: intervals } = ship;
  const take = (cost: string) =>
    applyPrices({ is: "type", section: "ships", cells: [[row, "cost", cost]] });
  return (
    <td class="worth" data-state={state} data-verdict={verdict} title={intervals}>
      <div>
        {proposed && (
          <button
            disabled={state !== "firm"}
            title={`Make its cost ${proposed}`}
            aria-label={`Take the proposed cost of ${row}, ${proposed}`}
            onClick={() => take(proposed)}
          >
            ←
          </button>
        )}
        <span aria-label={`Worth of ${row}`} role="group">
          <span class="fair">{fair}</span>
          <small>{fair ? (SIGNS[verdict] ?? "") + verdict : "no price"}</small>
        </span>
      </div>
    </td>
  );
}

/** Says what the column means, or why it is empty. */
export function WorthNote() {
  const { answer, problem } = worth.shown.value ?? {};
  const { worth: prices, proposal } = answer ?? {};
  if (view.value?.has_worth === false)
    return <p class="note">These are too many ships to price as you type. Ask “Fair prices”.</p>;
  if (problem && worth.state.value !== "stale")
    return (
      <p class="note">
        The ships have no Worth. <EngineText text={problem.message} />.
      </p>
    );
  return (
    <div class="space-between worth-note" data-state={worth.state.value}>
      <span class="note">
        {prices
          ? `Worth is each ship's fair price, in fights of ${prices.budget} a side, and is in italics while it is rough. The worths share out the total of the costs, so one new cost moves them all. “Depends” means that its cost is right against some foes only, or that the fights were too few to tell.`
          : "Working out what each ship is worth…"}
      </span>
      {proposal && (
        <button
          class="primary"
          disabled={worth.state.value !== "firm"}
          onClick={() => applyPrices({ is: "apply", proposal })}
        >
          Take all the prices
        </button>
      )}
    </div>
  );
}
