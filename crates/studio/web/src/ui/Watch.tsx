// The replay of any duel of one pairing.

import { useSignal } from "@preact/signals";
import type { Asked, Work } from "rust";

import type { Upload } from "../engine/protocol";
import { Player } from "./Player";
import { Unanswered } from "./Unanswered";
import { useAsking } from "./useAsking";

export function Watch({ work, asked, uploads }: { work: Work; asked: Asked; uploads?: Upload[] }) {
  const duel = useSignal(asked.values.duel?.[0] ?? "0");
  const asking = useAsking(
    work,
    { ...asked, values: { ...asked.values, duel: [duel.value] } },
    uploads,
  );
  const state = asking.state.value;
  const piece = state.is === "answered" ? state.answer.pieces[0] : undefined;
  return (
    <div class="watch">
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
      {piece?.is === "film" ? <Player film={piece.film} /> : <Unanswered asking={asking} />}
    </div>
  );
}
