// This comes first because it takes a snapshot of the page, before anything has changed it.
import "./state/savedCopy";

import { render } from "preact";

import { wasmModule } from "./engine/wasmModule";
import { isAnyRunning, loadAnswers } from "./state/answers";
import { downloads } from "./state/downloads";
import { editorWorker, engineInfo } from "./state/editorWorker";
import { gameId, openInitialGame } from "./state/history";
import { problemOf } from "./state/notices";
import { hasUnstoredGames } from "./state/storage";
import { keepViewCurrent } from "./state/view";
import { keepWinRatesCurrent } from "./state/winRates";
import { Studio } from "./ui/Studio";

/** Has the browser ask before it closes a tab that has unstored games or unfinished runs. */
function confirmUnload(event: BeforeUnloadEvent): void {
  if (hasUnstoredGames.peek() || isAnyRunning() || downloads.peek().length > 0)
    event.preventDefault();
}

async function main(root: HTMLElement): Promise<void> {
  await wasmModule;
  engineInfo.value = await editorWorker.call("begin", []);
  for (const [, stock] of engineInfo.value.games.slice(0, 1)) openInitialGame(stock);
  addEventListener("beforeunload", confirmUnload);
  gameId.subscribe((id) => void loadAnswers(id, engineInfo.peek().version));
  keepViewCurrent();
  keepWinRatesCurrent();
  root.replaceChildren();
  render(<Studio />, root);
}

const root = document.getElementById("studio");
if (root) {
  main(root).catch((error: unknown) => {
    root.className = "loading";
    root.textContent = `seatrial could not start. It needs Chrome, Edge, Firefox or Safari from 2024 or later. (${problemOf(error).message})`;
  });
}
