import { expect, test, vi } from "vitest";

import { advanceTime, FakeWorker, pendingCalls, reply, projectOf } from "./fakes";

const query = { work: projectOf("a"), asked: { command: "matrix", values: {} }, uploads: [] };
const runOptions = () => ({ signal: new AbortController().signal });
const newClient = async () => new (await import("../src/engine/workerClient")).WorkerClient();
const newRunner = async () => new (await import("../src/engine/queryRunner")).QueryRunner(query);
/** Resolves to the value of a promise, or to its error as text. */
const resultOrError = (promise: Promise<unknown>) => promise.catch(String);

test("a call is made again after a crash, and fails after three", async () => {
  const client = await newClient();
  const first = client.call("fight", ["one"]);
  FakeWorker.live[0]?.crash();
  await reply("fight", "counts");
  expect(await first).toBe("counts");

  const second = resultOrError(client.call("fight", ["two"]));
  for (let crashes = 0; crashes < 3; crashes++) FakeWorker.live[0]?.crash();
  expect(await second).toContain("out of memory");
});

test("a silent worker is replaced after ten seconds, and the next after twenty", async () => {
  void (await newClient()).call("fight", ["one"]);
  const counts = [];
  for (const seconds of [9, 1, 19, 1]) {
    await advanceTime(seconds);
    counts.push(FakeWorker.all.length);
  }
  expect(counts).toEqual([1, 2, 2, 3]);
});

test("stopping one call does not lose another", async () => {
  const [client, controller] = [await newClient(), new AbortController()];
  const stopped = resultOrError(client.call("fight", ["one"], { signal: controller.signal }));
  const wanted = client.call("fight", ["two"]);
  controller.abort();
  await advanceTime(1);
  expect((await pendingCalls("fight")).map(({ call }) => call.args)).toEqual([["two"]]);
  await reply("fight", "counts");
  expect([await stopped, await wanted]).toEqual(["Error: it was stopped", "counts"]);
});

test.each([
  [1, 1],
  [12, 12],
  [192, 16],
])("%i hardware threads get a pool of %i", async (hardwareConcurrency, poolSize) => {
  vi.stubGlobal("navigator", { hardwareConcurrency });
  void (await newRunner()).ask(runOptions());
  expect((await pendingCalls("ask"))[0]?.call.args.at(-1)).toBe(poolSize);
  expect(FakeWorker.live).toHaveLength(poolSize + 1);
});

test("nothing is asked of a browser that fails the self-test", async () => {
  FakeWorker.replies.passesSelfTest = false;
  expect(await resultOrError((await newRunner()).ask(runOptions()))).toContain("test duels wrong");
  expect(await pendingCalls("ask")).toEqual([]);
});

test("a file may take minutes to write", async () => {
  const file = (await newRunner()).writeFile("xlsx", false, runOptions());
  await advanceTime(600);
  expect(FakeWorker.all).toHaveLength(1);
  await reply("file", "bytes");
  expect(await file).toEqual({ done: "bytes" });
});

test("a lost answer is worked out again for its file, and a second loss is reported", async () => {
  const file = resultOrError((await newRunner()).writeFile("xlsx", false, runOptions()));
  await reply("file", undefined);
  await reply("ask", { done: {} });
  await reply("file", undefined);
  expect(await file).toContain("broke down as it wrote");
});

test("only the latest four answers keep a worker, with any that is at work", async () => {
  void (await newRunner()).ask(runOptions());
  FakeWorker.replies.file = "bytes";
  for (let count = 0; count < 20; count++)
    await (await newRunner()).writeFile("csv", false, runOptions());
  expect(await pendingCalls("ask")).toHaveLength(1);
  const poolSize = 2;
  expect(FakeWorker.live).toHaveLength(poolSize + 1 + 4);
});
