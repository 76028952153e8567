import "./state/copy";

import { render } from "preact";

import { compiled } from "./engine/compiled";
import { isAnyRunning, loadAnswers } from "./state/answers";
import { keepFighting } from "./state/board";
import { desk, keepLooking, start } from "./state/desk";
import { downloads } from "./state/downloads";
import { gameId, restore } from "./state/history";
import { problemOf } from "./state/notices";
import { unstored } from "./state/shelf";
import { Studio } from "./ui/Studio";

/** Has the browser ask before it closes a tab that would take something with it. */
function guardClosing(event: BeforeUnloadEvent): void {
  const hasUnstored = Object.keys(unstored.peek()).length > 0;
  if (hasUnstored || isAnyRunning() || downloads.peek().length > 0) event.preventDefault();
}

async function begin(root: HTMLElement): Promise<void> {
  await compiled;
  start.value = await desk.call("begin", []);
  for (const [, stock] of start.value.games.slice(0, 1)) restore(stock);
  addEventListener("beforeunload", guardClosing);
  gameId.subscribe((id) => void loadAnswers(id, start.peek().version));
  keepLooking();
  keepFighting();
  root.replaceChildren();
  render(<Studio />, root);
}

const root = document.getElementById("studio");
if (root) {
  begin(root).catch((error: unknown) => {
    root.className = "opening";
    root.textContent = `seatrial could not start. It needs Chrome, Edge, Firefox or Safari from 2024 or later. (${problemOf(error).message})`;
  });
}
