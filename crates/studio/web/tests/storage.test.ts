import { expect, test, vi } from "vitest";

import { advanceTime, projectOf } from "./fakes";

/** Loads the page. A new tab has a new `sessionStorage`, and a reload keeps the old one. */
async function load({ isNewTab } = { isNewTab: true }) {
  vi.resetModules();
  if (isNewTab) sessionStorage.clear();
  await advanceTime(1);
  const history = await import("../src/state/history");
  history.openInitialGame(projectOf("stock"));
  const storage = await import("../src/state/storage");
  const { notice } = await import("../src/state/notices");
  const onStorageEvent = vi.mocked(addEventListener).mock.lastCall?.[1] as () => void;
  return { ...history, storage, notice, onStorageEvent };
}

function embedGame(text: string): void {
  const copy = JSON.stringify({ format: 1, id: "sent", work: projectOf(text) });
  document.body.innerHTML = `<script id="copy" type="application/json">${copy}</script>`;
}

test("old games lose their undo, the oldest first, so that every game is stored", async () => {
  const page = await load();
  // Each game takes 2,000 characters, and 20,000 more for its undo, of a quota of 100,000.
  for (let game = 0; game < 12; game++) {
    page.startNewGame(projectOf("", `${game}.toml`));
    for (let step = 0; step <= 10; step++)
      page.commit(projectOf(`${step} `.padEnd(2000, "x"), `${game}.toml`));
    await advanceTime(1);
  }
  expect(page.storage.unstoredGames.value).toEqual({});
  const { storage } = await load();
  expect(storage.isBlocked.value).toBe(false);
  expect(storage.allGames().map(({ work }) => work.text.slice(0, 2))).toEqual(Array(12).fill("10"));
  // The games themselves leave 76,000, which is room for three histories.
  expect(storage.allGames().map(({ past }) => past.length)).toEqual([
    11, 11, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0,
  ]);
});

test("a game that cannot fit is reported, and stored once it does fit", async () => {
  const page = await load();
  page.commit(projectOf("x".repeat(200_000)));
  expect(Object.keys(page.storage.unstoredGames.value)).toEqual([page.gameId.value]);
  page.commit(projectOf("small"));
  expect(page.storage.unstoredGames.value).toEqual({});
  expect((await load()).work.value.text).toBe("small");
});

test("a deleted game is not reopened, and comes back with its undo", async () => {
  const first = await load();
  first.commit(projectOf("edited"));
  const id = first.gameId.value;
  first.storage.setDeleted(id, true);
  const second = await load();
  expect(second.work.value.text).toBe("stock");
  second.storage.setDeleted(id, false);
  const third = await load();
  expect(third.work.value.text).toBe("edited");
  third.undo();
  expect(third.work.value.text).toBe("stock");
});

test("a game stays while another tab has it open", async () => {
  const one = await load();
  one.commit(projectOf("edited"));
  one.storage.setDeleted(one.gameId.value, true);
  one.onStorageEvent();
  expect(one.storage.allGames().map(({ isDeleted }) => isDeleted)).toEqual([false]);
});

test("the page knows whether a file has the game as it is", async () => {
  const page = await load();
  page.commit(projectOf("one"));
  expect(page.savedStatus.value).toBe("Not saved as a file");
  page.markSaved();
  expect(page.savedStatus.value).toBe("Saved as a file");
  page.commit(projectOf("two"));
  const reloaded = await load({ isNewTab: false });
  expect(reloaded.savedStatus.value).toBe("Changed since it was saved");
  reloaded.undo();
  expect(reloaded.savedStatus.value).toBe("Saved as a file");
  reloaded.startNewGame(projectOf("one"));
  expect(reloaded.savedStatus.value).toBe("Not saved as a file");
});

test("a save in one tab is no step of undo in another", async () => {
  const one = await load();
  one.commit(projectOf("edited"));
  const other = await load();
  one.markSaved();
  other.onStorageEvent();
  expect(other.savedStatus.value).toBe("Saved as a file");
  other.undo();
  expect([other.work.value.text, other.gameId.value]).toEqual(["stock", one.gameId.value]);
});

test("persistent storage is asked for once, at the first change", async () => {
  const persist = vi.fn(() => Promise.resolve(true));
  vi.stubGlobal("navigator", { storage: { persist, persisted: () => Promise.resolve(false) } });
  const page = await load();
  expect(persist).not.toHaveBeenCalled();
  page.commit(projectOf("one"));
  page.commit(projectOf("two"));
  await advanceTime();
  expect([persist.mock.calls.length, page.storage.isPersistent.value]).toEqual([1, true]);
});

test("a saved copy reopens as its file has it, and offers the changes", async () => {
  embedGame("as sent");
  (await load()).commit(projectOf("edited"));
  const reloaded = await load({ isNewTab: false });
  expect([reloaded.work.value.text, reloaded.differsFromSavedCopy.value]).toEqual(["edited", true]);

  const reopened = await load();
  expect([reopened.work.value.text, reopened.differsFromSavedCopy.value]).toEqual([
    "as sent",
    false,
  ]);
  reopened.notice.value?.action?.onClick();
  expect([reopened.work.value.text, reopened.differsFromSavedCopy.value]).toEqual(["edited", true]);
});

test("new changes to a saved copy leave those that an earlier version stored", async () => {
  const old = {
    format: 1,
    id: "sent",
    work: projectOf("old"),
    past: [],
    future: [],
    savedAt: 1,
    stamp: "s",
  };
  localStorage.setItem("seatrial.game.sent", JSON.stringify(old));
  embedGame("as sent");
  const page = await load();
  expect(page.notice.value?.action?.label).toBe("Go on with my changes");
  page.commit(projectOf("new"));
  expect(page.storage.allGames().map(({ work }) => work.text)).toEqual(["new", "old"]);
});
