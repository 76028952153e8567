// What to do about the changes since the kept version.

import * as board from "../state/board";
import { settled, view } from "../state/desk";
import { commit, leaps, undo, work } from "../state/history";
import { notice } from "../state/notices";
import { options } from "../state/options";
import { question, screen } from "../state/place";
import { Told } from "./Problems";

export function Kept() {
  const { text, kept } = work.value;
  const figures = board.isCurrent.value ? board.shown.value : null;
  const change = (part: "text" | "kept") =>
    void settled().then(() => {
      const now = work.peek();
      commit({ ...now, [part]: part === "kept" ? now.text : now.kept });
      leaps.value++;
      if (part === "text")
        notice.value = {
          title: "The game is back at its kept version.",
          action: { label: "Bring the changes back", act: undo },
        };
    });
  const compare = () => {
    [screen.value, question.value] = ["Questions", "diff"];
  };
  return text === kept ? null : (
    <div class="kept">
      <p>
        <b>Changed since you began, or last kept a version.</b>
      </p>
      <div class="row">
        <button class="primary" disabled={!view.value?.hash} onClick={() => change("kept")}>
          Keep this version
        </button>
        <button onClick={() => change("text")}>Drop the changes</button>
        <button onClick={compare}>Compare in full</button>
      </div>
      <p class="note">
        ▲ and ▼ are points of win rate. • is a change in how long a fight lasts, or how it ends.
      </p>
      {figures?.changes?.map((finding) => (
        <p key={finding} class="note">
          <Told text={finding} />
        </p>
      ))}
      {figures?.moves?.length === 0 && figures.isRepriced && !options.value.budget?.length && (
        <p class="note">
          A price changes no fight of one against one. To see what it does, choose “Equal money”.
        </p>
      )}
    </div>
  );
}
