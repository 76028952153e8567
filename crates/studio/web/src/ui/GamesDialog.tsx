import type { Example, Work } from "rust";

import { ask } from "../state/answers";
import { settled, start } from "../state/desk";
import { stem } from "../state/downloads";
import { commit, gameId, resume, startWith, work } from "../state/history";
import { notice } from "../state/notices";
import { question, screen } from "../state/place";
import * as shelf from "../state/shelf";
import { Dialog } from "./Dialog";
import { StoredGames } from "./StoredGames";

function startNamed(work: Work): void {
  const taken = new Set(shelf.all().map((game) => game.work.name));
  let name = work.name;
  for (let number = 2; taken.has(name); number++) name = `${stem(work.name)} ${number}.toml`;
  startWith({ ...work, name });
}

function startExample({ about, stock, work: example }: Example): void {
  startNamed(example);
  if (!stock) return;
  const compare = () => {
    const asked = { command: "diff", values: { game: [stock] } };
    void ask(gameId.peek(), { work: work.peek(), asked, uploads: [] }, start.peek().version);
    [screen.value, question.value, notice.value] = ["Questions", "diff", null];
  };
  notice.value = { title: about, action: { label: "Compare with the stock game", act: compare } };
}

export function GamesDialog({ onClose }: { onClose: () => void }) {
  const go = (open: () => void) => {
    void settled().then(open).then(onClose);
  };
  const rename = (typed: string) => {
    const name = stem(typed.replace(/[\\/:*?"<>|]/g, " ").trim());
    if (name && !(`${name}.toml` in work.value.beside))
      commit({ ...work.value, name: `${name}.toml` });
  };
  return (
    <Dialog title="Games" onClose={onClose}>
      <label class="field">
        <b>This game's name</b>
        <input
          defaultValue={stem(work.value.name)}
          onChange={(event) => rename(event.currentTarget.value)}
        />
      </label>
      <h3>Start a new one</h3>
      <div class="row">
        {start.value.games.map(([title, stock]) => (
          <button key={title} onClick={() => go(() => startNamed(stock))}>
            {title}
          </button>
        ))}
      </div>
      <details>
        <summary>Or start from an example of house rules, parts or characters</summary>
        <ul class="plain">
          {start.value.examples.map((example) => (
            <li key={example.about}>
              <button class="link" onClick={() => go(() => startExample(example))}>
                {stem(example.work.name)}
              </button>{" "}
              {example.about}
            </li>
          ))}
        </ul>
      </details>
      <StoredGames onOpen={(game) => go(() => resume(shelf.read(game.id) ?? game))} />
      <p class="note">
        Each game is stored here as you change it, and goes if this browser's data is cleared.{" "}
        {!shelf.isPersistent.value &&
          "This browser may clear it unasked, as Safari does after a week without a visit. "}
        To keep a game for good, download it or save a copy.
      </p>
    </Dialog>
  );
}
