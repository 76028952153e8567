import type { Example, Project } from "rust";

import { ask } from "../state/answers";
import { fileStem } from "../state/downloads";
import { engineInfo } from "../state/editorWorker";
import { editsApplied } from "../state/editQueue";
import { commit, gameId, reopenGame, startNewGame, work } from "../state/history";
import { showComparison } from "../state/navigation";
import { notice } from "../state/notices";
import * as storage from "../state/storage";
import { Dialog } from "./Dialog";
import { StoredGames } from "./StoredGames";

function startWithUniqueName(work: Project): void {
  const taken = new Set(storage.allGames().map((game) => game.work.name));
  let name = work.name;
  for (let number = 2; taken.has(name); number++) name = `${fileStem(work.name)} ${number}.toml`;
  startNewGame({ ...work, name });
}

function startExample({ about, stock, project: example }: Example): void {
  startWithUniqueName(example);
  if (!stock) return;
  const compare = () => {
    const asked = { command: "diff", values: { game: [stock] } };
    void ask(gameId.peek(), { work: work.peek(), asked, uploads: [] }, engineInfo.peek().version);
    showComparison();
    notice.value = null;
  };
  notice.value = {
    title: about,
    action: { label: "Compare with the stock game", onClick: compare },
  };
}

export function GamesDialog({ onClose }: { onClose: () => void }) {
  const switchGame = (open: () => void) => void editsApplied().then(open).then(onClose);
  const rename = (typed: string) => {
    const name = fileStem(typed.replace(/[\\/:*?"<>|]/g, " ").trim());
    if (name && !(`${name}.toml` in work.value.beside))
      commit({ ...work.value, name: `${name}.toml` });
  };
  return (
    <Dialog title="Games" onClose={onClose}>
      <label class="field">
        <b>This game's name</b>
        <input
          defaultValue={fileStem(work.value.name)}
          onChange={(event) => rename(event.currentTarget.value)}
        />
      </label>
      <h3>Start a new one</h3>
      <div class="row">
        {engineInfo.value.games.map(([title, stock]) => (
          <button key={title} onClick={() => switchGame(() => startWithUniqueName(stock))}>
            {title}
          </button>
        ))}
      </div>
      <details>
        <summary>Or start from an example of house rules, parts or characters</summary>
        <ul class="plain-list">
          {engineInfo.value.examples.map((example) => (
            <li key={example.about}>
              <button class="link" onClick={() => switchGame(() => startExample(example))}>
                {fileStem(example.project.name)}
              </button>{" "}
              {example.about}
            </li>
          ))}
        </ul>
      </details>
      <StoredGames onOpen={(game) => switchGame(() => reopenGame(game))} />
      <p class="note">
        Each game is stored here as you change it, and goes if this browser's data is cleared.{" "}
        {!storage.isPersistent.value &&
          "This browser may clear it unasked, as Safari does after a week without a visit. "}
        To keep a game for good, download it or save a copy.
      </p>
    </Dialog>
  );
}
