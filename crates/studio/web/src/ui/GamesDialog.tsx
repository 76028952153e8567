import { useSignal } from "@preact/signals";
import type { Work } from "rust";

import { settled, start } from "../state/desk";
import { commit, gameId, resume, startWith, work } from "../state/history";

import * as shelf from "../state/shelf";
import { stem } from "../state/transfer";
import { Dialog } from "./Dialog";

export function GamesDialog({ onClose }: { onClose: () => void }) {
  const games = useSignal(shelf.all());
  const deleted = useSignal<shelf.Stored[]>([]);
  const go = (open: () => void) => {
    void settled().then(open).then(onClose);
  };
  const begin = (work: Work) => {
    const taken = new Set(games.value.map((game) => game.work.name));
    let name = work.name;
    for (let number = 2; taken.has(name); number++) name = `${stem(work.name)} ${number}.toml`;
    go(() => startWith({ ...work, name }));
  };
  const toggle = (game: shelf.Stored) => {
    const isGone = deleted.value.includes(game);
    if (isGone) shelf.write(game);
    else shelf.remove(game.id);
    deleted.value = isGone
      ? deleted.value.filter((other) => other !== game)
      : [...deleted.value, game];
  };
  const rename = (typed: string) => {
    const name = stem(typed.replace(/[\\/:*?"<>|]/g, " ").trim());
    if (name && !(`${name}.toml` in work.value.beside))
      commit({ ...work.value, name: `${name}.toml` });
    games.value = shelf.all();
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
          <button key={title} onClick={() => begin(stock)}>
            {title}
          </button>
        ))}
      </div>
      <details>
        <summary>Or start from an example of house rules, parts or characters</summary>
        <ul class="plain">
          {start.value.examples.map(([about, example]) => (
            <li key={about}>
              <button class="link" onClick={() => begin(example)}>
                {stem(example.name)}
              </button>{" "}
              {about}
            </li>
          ))}
        </ul>
      </details>
      <h3>In this browser</h3>
      <ul class="plain">
        {games.value.map((game) => (
          <li key={game.id} class="spread">
            <span>
              <b>{stem(game.work.name)}</b>{" "}
              <span class="note">
                {new Date(game.savedAt).toLocaleString([], {
                  dateStyle: "medium",
                  timeStyle: "short",
                })}
              </span>
            </span>
            {game.id === gameId.value ? (
              <span class="note">Open now</span>
            ) : (
              <span class="row">
                <button
                  disabled={deleted.value.includes(game)}
                  onClick={() => go(() => resume(shelf.read(game.id) ?? game))}
                >
                  Open
                </button>
                <button onClick={() => toggle(game)}>
                  {deleted.value.includes(game) ? "Bring back" : "Delete"}
                </button>
              </span>
            )}
          </li>
        ))}
      </ul>
      <p class="note">
        Each game is stored here as you change it, and goes if this browser's data is cleared. To
        keep one for good, download it or save a copy.
      </p>
    </Dialog>
  );
}
