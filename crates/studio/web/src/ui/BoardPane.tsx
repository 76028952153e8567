// Who beats whom, beside whatever is being edited.

import { useSignal } from "@preact/signals";
import type { Asked, Purchase } from "rust";

import * as board from "../state/board";
import { edit, start, view } from "../state/desk";
import { options } from "../state/options";
import { DuelDialog } from "./DuelDialog";
import { Fields } from "./Fields";
import { HeatMap } from "./HeatMap";
import { Kept } from "./Kept";
import { Problems, Told } from "./Problems";

const OPTIONS = ["tactics", "sides"];
const PLAYING: Record<string, string> = { best: ", playing their best", win: ", playing to win" };

function Status() {
  const [figures, progress] = [board.shown.value, board.progress.value];
  const isStuck = !view.value?.hash || board.problems.value.length > 0;
  const isUnfinished = !board.isCurrent.value || !figures?.isFirm || !figures.changes;
  const told =
    figures && board.isCurrent.value
      ? `${figures.isFirm ? "Firm" : "Rough"}: within ±${figures.board.margin} points.`
      : isStuck && view.value
        ? `${figures ? "Out of date" : "No figures"}: ${view.value.hash ? "see below" : "the game has a problem"}.`
        : figures
          ? "Out of date."
          : "";
  return (
    <div class="running status">
      <span>
        <b role="status">{told}</b> <span class="note">{progress && `${progress.stage}…`}</span>
      </span>
      {progress && <progress value={progress.done} aria-label="Progress" />}
      {progress ? (
        <button onClick={board.stop}>Stop</button>
      ) : (
        isUnfinished && !isStuck && <button onClick={board.refight}>Go on</button>
      )}
    </div>
  );
}

function Money() {
  const chosen = options.value;
  const spend = (budget: string[]) => (options.value = { ...chosen, budget });
  const [budget] = chosen.budget ?? [];
  return (
    <form class="row money" onSubmit={(event) => event.preventDefault()}>
      <label>
        <input
          type="radio"
          name="money"
          checked={budget === undefined}
          onChange={() => spend([])}
        />{" "}
        One against one
      </label>
      <label title="Each side is as many copies of itself as the money buys, so that prices count">
        <input
          type="radio"
          name="money"
          checked={budget !== undefined}
          onChange={() => spend([""])}
        />{" "}
        Equal money
      </label>
      {budget !== undefined && (
        <input
          aria-label="Money for each side"
          placeholder={view.value?.dearest ?? ""}
          value={budget}
          onInput={(event) => spend([event.currentTarget.value])}
        />
      )}
    </form>
  );
}

/** What the money buys, and what is left of it. */
function Purchases({ purchases }: { purchases: Purchase[] }) {
  if (purchases.length === 0) return null;
  return (
    <div class="figures">
      <ul class="purchases" aria-label="What the money buys">
        {purchases.map(({ fleet, unspent, is_short }) => (
          <li key={fleet} class={is_short ? "short" : ""}>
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

/** The ships that the map does not have, and why. */
function Absent() {
  const { shortlist, roster = [], left_out = [] } = view.value ?? {};
  const showAll = () => edit({ is: "type", section: "fight", cells: [["", "roster", ""]] });
  return (
    <>
      {shortlist && (
        <p class="warning">
          The map and its summary have {shortlist.length} of the {roster.length} sides, with any
          that you edited first. Choose others below, or download the win rates of all.
        </p>
      )}
      {left_out.length > 0 && (
        <p class="warning">
          This game lists the sides to fight, and leaves out {left_out.slice(0, 5).join(", ")}
          {left_out.length > 5 && " and more"}.{" "}
          <button class="link" onClick={showAll}>
            Fight every ship
          </button>
        </p>
      )}
    </>
  );
}

export function BoardPane() {
  const [figures, chosen] = [board.shown.value, options.value];
  const duel = useSignal<Asked["values"] | null>(null);
  const fields = start.value.questions.find(({ command }) => command === "matrix")?.fields ?? [];
  const [budget] = board.setUp.value.budget;
  const state = !board.isCurrent.value ? "stale" : figures?.isFirm ? "firm" : "rough";
  return (
    <section class="card board" aria-labelledby="board-title" data-state={state}>
      <h2 id="board-title">
        Who beats whom{budget ? `, with ${budget} a side` : ""}
        {PLAYING[board.setUp.value.tactics[0] ?? ""]}
      </h2>
      <p class="note">
        How often each row beats each column. Choose a figure to see why, and to watch a duel.
      </p>
      <Money />
      {!chosen.sides?.length && <Absent />}
      <div class="figures" aria-busy={state === "stale"}>
        {figures && (
          <HeatMap
            figures={figures}
            onOpen={(a, b) => (duel.value = { ...board.setUp.value, a: [a], b: [b] })}
          />
        )}
      </div>
      {figures && <Purchases purchases={figures.board.purchases} />}
      <Status />
      <Problems problems={board.problems.value} />
      <Kept />
      {figures && (
        <div class="figures">
          {figures.board.notes.map((note) => (
            <p key={note} class="note">
              {note}
            </p>
          ))}
        </div>
      )}
      <div class="figures">
        {figures?.answer.findings.map((finding) => (
          <p key={finding}>
            <Told text={finding} />
          </p>
        ))}
      </div>
      <details>
        <summary>Choose the sides and their tactics</summary>
        <form onSubmit={(event) => event.preventDefault()}>
          <Fields
            fields={OPTIONS.flatMap((id) => fields.filter((field) => field.id === id))}
            values={chosen}
            onChange={(values) => (options.value = values)}
          />
        </form>
      </details>
      {figures?.answer.caveat && <p class="note">{figures.answer.caveat}</p>}
      {duel.value && <DuelDialog values={duel.value} onClose={() => (duel.value = null)} />}
    </section>
  );
}
