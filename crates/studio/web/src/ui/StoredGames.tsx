// The games in this browser, with those that were deleted and can still be brought back.

import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";

import { forgetAnswers } from "../state/answers";
import { stem } from "../state/downloads";
import { fileStatus, gameId, work } from "../state/history";
import * as shelf from "../state/shelf";

function Named({ game }: { game: shelf.Stored }) {
  const when = new Date(game.savedAt).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <span>
      <b>{stem(game.work.name)}</b>{" "}
      <span class="note">
        {when}. {fileStatus(game)}.
      </span>
    </span>
  );
}

export function StoredGames({ onOpen }: { onOpen: (game: shelf.Stored) => void }) {
  const [changes, doomed] = [useSignal(0), useSignal<string | null>(null)];
  // The list is read again after each change to it, or to the open game's name.
  const games = useMemo(shelf.all, [changes.value, work.value]);
  const deleted = games.filter((game) => game.isDeleted);
  const setDeleted = (id: string, isDeleted: boolean) => {
    shelf.setDeleted(id, isDeleted);
    changes.value++;
  };
  const erase = (id: string) => {
    shelf.remove(id);
    void forgetAnswers(id);
    changes.value++;
  };
  return (
    <>
      <h3>In this browser</h3>
      <ul class="plain">
        {games
          .filter((game) => !game.isDeleted)
          .map((game) => (
            <li key={game.id} class="spread">
              <Named game={game} />
              {game.id === gameId.value ? (
                <span class="note">Open now</span>
              ) : (
                <span class="row">
                  <button onClick={() => onOpen(game)}>Open</button>
                  <button onClick={() => setDeleted(game.id, true)}>Delete</button>
                </span>
              )}
            </li>
          ))}
      </ul>
      {deleted.length > 0 && <h3>Deleted games</h3>}
      <ul class="plain">
        {deleted.map((game) => (
          <li key={game.id} class="spread">
            <Named game={game} />
            <span class="row">
              <button onClick={() => setDeleted(game.id, false)}>Bring back</button>
              <button onClick={() => (doomed.value = game.id)}>Erase…</button>
            </span>
          </li>
        ))}
      </ul>
      {deleted
        .filter((game) => game.id === doomed.value)
        .map((game) => (
          <div key={game.id} class="banner amiss spread" role="alert">
            <span>Erase {stem(game.work.name)} and its answers? This cannot be undone.</span>
            <span class="row">
              <button onClick={() => erase(game.id)}>Erase for good</button>
              <button onClick={() => (doomed.value = null)}>Keep it</button>
            </span>
          </div>
        ))}
    </>
  );
}
