// The win-rate map with its controls, beside whatever is being edited.

import { useSignal } from "@preact/signals";
import type { Purchase } from "rust";

import { engineInfo } from "../state/editorWorker";
import { queueEdit } from "../state/editQueue";
import type { FormValues } from "../state/forms";
import { mapOptions } from "../state/mapOptions";
import { view } from "../state/view";
import * as winRates from "../state/winRates";
import { ignoreSubmit, Paragraphs } from "./controls";
import { DuelDialog } from "./DuelDialog";
import { Fields } from "./Fields";
import { HeatMap } from "./HeatMap";
import { KeptVersionPanel } from "./KeptVersionPanel";
import { Problems } from "./Problems";

/** The fields of the `matrix` question that are offered under the map. */
const FIELD_IDS = ["tactics", "sides"];
const TACTICS_TITLES: Record<string, string> = {
  best: ", playing their best",
  win: ", playing to win",
};

function statusText(isBlocked: boolean): string {
  const [shown, current] = [winRates.shown.value, winRates.current.value];
  if (current)
    return `${current.isFirm ? "Firm" : "Rough"}: within ±${current.matrix.margin} points.`;
  if (!isBlocked || !view.value) return shown ? "Out of date." : "";
  const cause = view.value.hash ? "see below" : "the game has a problem";
  return `${shown ? "Out of date" : "No figures"}: ${cause}.`;
}

function Status() {
  const [current, progress] = [winRates.current.value, winRates.progress.value];
  const isBlocked = !view.value?.hash || winRates.problems.value.length > 0;
  const isUnfinished = !current?.isFirm || !current.changes;
  return (
    <div class="running status">
      <span>
        <b role="status">{statusText(isBlocked)}</b>{" "}
        <span class="note">{progress && `${progress.stage}…`}</span>
      </span>
      {progress && <progress value={progress.done} aria-label="Progress" />}
      {progress ? (
        <button onClick={winRates.stop}>Stop</button>
      ) : (
        isUnfinished && !isBlocked && <button onClick={winRates.restart}>Go on</button>
      )}
    </div>
  );
}

function BudgetChoice() {
  const [budget] = mapOptions.value.budget ?? [];
  const setBudget = (budget: string[]) => (mapOptions.value = { ...mapOptions.value, budget });
  const radio = (checked: boolean, value: string[]) => (
    <input type="radio" name="money" checked={checked} onChange={() => setBudget(value)} />
  );
  return (
    <form class="row budget" onSubmit={ignoreSubmit}>
      <label>{radio(budget === undefined, [])} One against one</label>
      <label title="Each side is as many copies of itself as the money buys, so that prices count">
        {radio(budget !== undefined, [""])} Equal money
      </label>
      {budget !== undefined && (
        <input
          aria-label="Money for each side"
          placeholder={view.value?.highest_price ?? ""}
          value={budget}
          onInput={(event) => setBudget([event.currentTarget.value])}
        />
      )}
    </form>
  );
}

/** Lists the fleet that each side buys, and the money that it leaves unspent. */
function Purchases({ purchases }: { purchases: Purchase[] }) {
  if (purchases.length === 0) return null;
  return (
    <div class="figures">
      <ul class="purchases" aria-label="What the money buys">
        {purchases.map(({ fleet, unspent, is_short }) => (
          <li key={fleet} class={is_short ? "underspent" : ""}>
            <b>{fleet}</b>, with {unspent} unspent
          </li>
        ))}
      </ul>
      <p class="note">
        Money buys whole ships, and a fleet that leaves a tenth unspent (underlined) loses most
        fights that would be even. More money a side makes that matter less. Some ships also suit
        some foes, so even fair prices leave some squares uneven.
      </p>
    </div>
  );
}

/** Warns of the ships that the map does not have, and says why. */
function OmittedSides() {
  const { shortlist, roster = [], off_roster = [] } = view.value ?? {};
  const showAll = () => queueEdit({ is: "type", section: "fight", cells: [["", "roster", ""]] });
  return (
    <>
      {shortlist && (
        <p class="warning">
          The map and its summary have {shortlist.length} of the {roster.length} sides, with any
          that you edited first. Choose others below, or download the win rates of all.
        </p>
      )}
      {off_roster.length > 0 && (
        <p class="warning">
          This game lists the sides to fight, and leaves out {off_roster.slice(0, 5).join(", ")}
          {off_roster.length > 5 && " and more"}.{" "}
          <button class="link" onClick={showAll}>
            Fight every ship
          </button>
        </p>
      )}
    </>
  );
}

export function WinRatesPane() {
  const [rates, current] = [winRates.shown.value, winRates.current.value];
  const duel = useSignal<FormValues | null>(null);
  const fields =
    engineInfo.value.questions.find(({ command }) => command === "matrix")?.fields ?? [];
  const options = winRates.effectiveOptions.value;
  const [budget] = options.budget;
  const openDuel = (a: string, b: string) => (duel.value = { ...options, a: [a], b: [b] });
  const state = !current ? "stale" : current.isFirm ? "firm" : "rough";
  return (
    <section class="card board" aria-labelledby="board-title" data-state={state}>
      <h2 id="board-title">
        Who beats whom{budget ? `, with ${budget} a side` : ""}
        {TACTICS_TITLES[options.tactics[0] ?? ""]}
      </h2>
      <p class="note">
        How often each row beats each column. Choose a figure to see why, and to watch a duel.
      </p>
      <BudgetChoice />
      {!mapOptions.value.sides?.length && <OmittedSides />}
      <div class="figures" aria-busy={state === "stale"}>
        {rates && <HeatMap rates={rates} onOpen={openDuel} />}
      </div>
      {rates && <Purchases purchases={rates.matrix.purchases} />}
      <Status />
      <Problems problems={winRates.problems.value} />
      <KeptVersionPanel />
      {rates && (
        <div class="figures">
          {rates.matrix.notes.map((note) => (
            <p key={note} class="note">
              {note}
            </p>
          ))}
        </div>
      )}
      <div class="figures">
        <Paragraphs texts={rates?.answer.findings} />
      </div>
      <details>
        <summary>Choose the sides and their tactics</summary>
        <form onSubmit={ignoreSubmit}>
          <Fields
            fields={FIELD_IDS.flatMap((id) => fields.filter((field) => field.id === id))}
            values={mapOptions.value}
            onChange={(values) => (mapOptions.value = values)}
          />
        </form>
      </details>
      {rates?.answer.caveat && <p class="note">{rates.answer.caveat}</p>}
      {duel.value && <DuelDialog values={duel.value} onClose={() => (duel.value = null)} />}
    </section>
  );
}
