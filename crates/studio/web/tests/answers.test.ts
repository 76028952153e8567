import { expect, test, vi } from "vitest";

import { advanceTime, pendingCalls, reply, projectOf } from "./fakes";

const REFUSAL = { problems: [{ message: "No such ship" }] };

function queryOf(ship: string) {
  return {
    work: projectOf("a"),
    asked: { command: "build", values: { ship: [ship] } },
    uploads: [],
  };
}

async function load() {
  vi.resetModules();
  const answers = await import("../src/state/answers");
  const list = (game: string) =>
    answers
      .runsOf(game, "build")
      .map(({ query, state }) => `${String(query.asked.values.ship)} ${state.value.is}`);
  const askAndReply = async (
    game: string,
    ship: string,
    result: unknown = { done: { title: ship } },
  ) => {
    const asked = answers.ask(game, queryOf(ship), "1.0");
    await reply("ask", result, -1);
    await asked;
    await advanceTime(1);
  };
  return { ...answers, list, askAndReply };
}

/** Notes the name of each file that the page gives to the browser. */
function spyOnDownloads(): string[] {
  const names: string[] = [];
  vi.spyOn(HTMLAnchorElement.prototype, "click").mockImplementation(function (
    this: HTMLAnchorElement,
  ) {
    names.push(this.download);
  });
  return names;
}

test("a typo in the form costs neither an answer nor a running question", async () => {
  const page = await load();
  await page.askAndReply("game", "brig");
  void page.ask("game", queryOf("cog"), "1.0");
  await page.askAndReply("game", "cgo", REFUSAL);
  expect(page.list("game")).toEqual(["cgo refused", "cog running", "brig answered"]);
  expect(page.isAnyRunning()).toBe(true);
});

test("the same question is not started twice", async () => {
  const page = await load();
  void page.ask("game", queryOf("cog"), "1.0");
  void page.ask("game", queryOf("cog"), "1.0");
  expect(await pendingCalls("ask")).toHaveLength(1);
});

test("each game's latest five answers come back after a reload", async () => {
  const first = await load();
  await first.askAndReply("other", "brig");
  for (const ship of "abcdef") await first.askAndReply("game", ship);
  const page = await load();
  await page.loadAnswers("game", "1.0");
  await page.loadAnswers("other", "1.0");
  expect(page.list("game")).toEqual(Array.from("fedcb", (ship) => `${ship} answered`));
  expect(page.list("other")).toEqual(["brig answered"]);
});

test("a long question's answer is kept, however many were answered meanwhile", async () => {
  const page = await load();
  const long = page.ask("game", queryOf("long"), "1.0");
  for (const ship of "abcde") await page.askAndReply("game", ship);
  await reply("ask", { done: {} });
  await long;
  expect(page.list("game")[0]).toBe("long answered");
});

test("the answers of an erased game, or of another version, do not come back", async () => {
  const first = await load();
  await first.askAndReply("erased", "brig");
  await first.askAndReply("game", "brig");
  await first.eraseAnswers("erased");
  const page = await load();
  await page.loadAnswers("erased", "1.0");
  await page.loadAnswers("game", "2.0");
  expect([page.list("erased"), page.list("game")]).toEqual([[], []]);
});

test("questions are answered in a browser that stores nothing", async () => {
  vi.stubGlobal("indexedDB", undefined);
  const page = await load();
  await page.loadAnswers("game", "1.0");
  await page.askAndReply("game", "brig");
  expect(page.list("game")).toEqual(["brig answered"]);
});

test("downloads go on side by side, and Cancel stops only its own", async () => {
  const names = spyOnDownloads();
  const { askForFile, downloads } = await import("../src/state/downloads");
  const { notice } = await import("../src/state/notices");
  (await import("../src/state/history")).startNewGame(projectOf("a"));
  for (const command of ["report", "matrix", "ships"])
    void askForFile(command, { command, values: {} }, "csv");
  await advanceTime();
  downloads.value[1]?.cancel();
  await advanceTime(1);
  await reply("file", "bytes", -1);
  await reply("file", "bytes");
  expect(names).toEqual(["fleet-ships.csv", "fleet-report.csv"]);
  expect([downloads.value, notice.value]).toEqual([[], null]);
});

test("a download outlasts the dialog that showed its answer", async () => {
  const names = spyOnDownloads();
  const { QuestionRun } = await import("../src/state/questionRun");
  const { downloadAnswer } = await import("../src/state/downloads");
  const run = new QuestionRun(queryOf("brig"));
  await reply("ask", { done: {} });
  void downloadAnswer("Your download", run.runner, "xlsx");
  run.close();
  await advanceTime(30);
  await reply("file", "bytes");
  expect(names).toEqual(["fleet-build.xlsx"]);
});
