import "./state/copy";

import { render } from "preact";

import { compiled } from "./engine/compiled";
import { keepFighting } from "./state/board";
import { desk, keepLooking, start } from "./state/desk";
import { restore } from "./state/history";
import { problemOf } from "./state/notices";
import { Studio } from "./ui/Studio";

async function begin(root: HTMLElement): Promise<void> {
  await compiled;
  start.value = await desk.call("begin", []);
  for (const [, stock] of start.value.games.slice(0, 1)) restore(stock);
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
