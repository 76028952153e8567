// The games in this browser, with those that were deleted and can still be brought back.

import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { ComponentChildren } from "preact";

import { eraseAnswers } from "../state/answers";
import { fileStem } from "../state/downloads";
import { fileStatus, gameId, work } from "../state/history";
import type { StoredGame } from "../state/storage";
import * as storage from "../state/storage";

function GameItem({ game, children }: { game: StoredGame; children: ComponentChildren }) {
  const format = { dateStyle: "medium", timeStyle: "short" } as const;
  return (
    <li class="space-between">
      <span>
        <b>{fileStem(game.work.name)}</b>{" "}
        <span class="note">
          {new Date(game.savedAt).toLocaleString([], format)}. {fileStatus(game)}.
        </span>
      </span>
      {children}
    </li>
  );
}

export function StoredGames({ onOpen }: { onOpen: (game: StoredGame) => void }) {
  const [revision, eraseId] = [useSignal(0), useSignal<string | null>(null)];
  // The list is read again after each change to it, or to the open game's name.
  const games = useMemo(storage.allGames, [revision.value, work.value]);
  const live = games.filter((game) => !game.isDeleted);
  const deleted = games.filter((game) => game.isDeleted);
  const toErase = deleted.find((game) => game.id === eraseId.value);
  const setDeleted = (id: string, isDeleted: boolean) => {
    storage.setDeleted(id, isDeleted);
    revision.value++;
  };
  const erase = (id: string) => {
    storage.eraseGame(id);
    void eraseAnswers(id);
    revision.value++;
  };
  return (
    <>
      <h3>In this browser</h3>
      <ul class="plain-list">
        {live.map((game) => (
          <GameItem key={game.id} game={game}>
            {game.id === gameId.value ? (
              <span class="note">Open now</span>
            ) : (
              <span class="row">
                <button onClick={() => onOpen(game)}>Open</button>
                <button onClick={() => setDeleted(game.id, true)}>Delete</button>
              </span>
            )}
          </GameItem>
        ))}
      </ul>
      {deleted.length > 0 && <h3>Deleted games</h3>}
      <ul class="plain-list">
        {deleted.map((game) => (
          <GameItem key={game.id} game={game}>
            <span class="row">
              <button onClick={() => setDeleted(game.id, false)}>Bring back</button>
              <button onClick={() => (eraseId.value = game.id)}>Erase…</button>
            </span>
          </GameItem>
        ))}
      </ul>
      {toErase && (
        <div key={toErase.id} class="banner has-problem space-between" role="alert">
          <span>Erase {fileStem(toErase.work.name)} and its answers? This cannot be undone.</span>
          <span class="row">
            <button onClick={() => erase(toErase.id)}>Erase for good</button>
            <button onClick={() => (eraseId.value = null)}>Keep it</button>
          </span>
        </div>
      )}
    </>
  );
}
