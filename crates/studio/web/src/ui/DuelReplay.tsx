// Replays the duel of one pairing whose number the user chooses.

import { useSignal } from "@preact/signals";

import type { Query } from "../engine/protocol";
import { ReplayPlayer } from "./ReplayPlayer";
import { RunStatus } from "./RunStatus";
import { useQuestionRun } from "./useQuestionRun";

export function DuelReplay({ work, asked, uploads }: Query) {
  const duel = useSignal(asked.values.duel?.[0] ?? "0");
  const values = { ...asked.values, duel: [duel.value] };
  const run = useQuestionRun({ work, asked: { ...asked, values }, uploads });
  const state = run.state.value;
  const piece = state.is === "answered" ? state.answer.pieces[0] : undefined;
  return (
    <div class="replay">
      <label>
        <b>Duel number</b>{" "}
        <input
          inputMode="numeric"
          value={duel.value}
          onInput={(event) => (duel.value = event.currentTarget.value)}
        />
      </label>{" "}
      <button onClick={() => (duel.value = String(Number(duel.value.replace(/\D/g, "")) + 1))}>
        Next duel
      </button>
      {piece?.is === "replay" ? <ReplayPlayer replay={piece.frames} /> : <RunStatus run={run} />}
    </div>
  );
}
