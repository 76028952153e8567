import { expect, test, vi } from "vitest";

import { FakeWorker, pass, reply, waiting, workOf } from "./fakes";

const query = { work: workOf("a"), asked: { command: "matrix", values: {} }, uploads: [] };
const watching = () => ({ signal: new AbortController().signal });
const newHand = async () => new (await import("../src/engine/hand")).Hand();
const newStudy = async () => new (await import("../src/engine/study")).Study(query);
/** How a promise ends, whichever way that is. */
const ending = (promise: Promise<unknown>) => promise.catch(String);

test("a call is made again after a crash, and fails after three", async () => {
  const hand = await newHand();
  const first = hand.call("fight", ["one"]);
  FakeWorker.living[0]?.crash();
  await reply("fight", "counts");
  expect(await first).toBe("counts");

  const second = ending(hand.call("fight", ["two"]));
  for (let crashes = 0; crashes < 3; crashes++) FakeWorker.living[0]?.crash();
  expect(await second).toContain("out of memory");
});

test("a silent worker is replaced after ten seconds, and the next after twenty", async () => {
  void (await newHand()).call("fight", ["one"]);
  const counts = [];
  for (const seconds of [9, 1, 19, 1]) {
    await pass(seconds);
    counts.push(FakeWorker.all.length);
  }
  expect(counts).toEqual([1, 2, 2, 3]);
});

test("stopping one call does not lose another", async () => {
  const [hand, control] = [await newHand(), new AbortController()];
  const stopped = ending(hand.call("fight", ["one"], { signal: control.signal }));
  const wanted = hand.call("fight", ["two"]);
  control.abort();
  await pass(1);
  expect((await waiting("fight")).map(({ call }) => call.given)).toEqual([["two"]]);
  await reply("fight", "counts");
  expect([await stopped, await wanted]).toEqual(["Error: it was stopped", "counts"]);
});

test.each([
  [1, 1],
  [12, 12],
  [192, 16],
])("%i hardware threads get %i fighters", async (hardwareConcurrency, fighters) => {
  vi.stubGlobal("navigator", { hardwareConcurrency });
  void (await newStudy()).ask(watching());
  expect((await waiting("ask"))[0]?.call.given.at(-1)).toBe(fighters);
  expect(FakeWorker.living).toHaveLength(fighters + 1);
});

test("nothing is asked of a browser that fails the self-test", async () => {
  FakeWorker.replies.passesSelfTest = false;
  expect(await ending((await newStudy()).ask(watching()))).toContain("test duels wrong");
  expect(await waiting("ask")).toEqual([]);
});

test("a file may take minutes to write", async () => {
  const file = (await newStudy()).file("xlsx", false, watching());
  await pass(600);
  expect(FakeWorker.all).toHaveLength(1);
  await reply("file", "bytes");
  expect(await file).toEqual({ done: "bytes" });
});

test("a lost answer is worked out again for its file, and a second loss is reported", async () => {
  const file = ending((await newStudy()).file("xlsx", false, watching()));
  await reply("file", undefined);
  await reply("ask", { done: {} });
  await reply("file", undefined);
  expect(await file).toContain("broke down as it wrote");
});

test("only the latest four answers keep a worker, with any that is at work", async () => {
  void (await newStudy()).ask(watching());
  FakeWorker.replies.file = "bytes";
  for (let count = 0; count < 20; count++) await (await newStudy()).file("csv", false, watching());
  expect(await waiting("ask")).toHaveLength(1);
  const fighters = 2;
  expect(FakeWorker.living).toHaveLength(fighters + 1 + 4);
});
