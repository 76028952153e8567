// Gives each test an empty browser. A test imports the modules that it needs, as a page load would.

import "fake-indexeddb/auto";

import { IDBFactory } from "fake-indexeddb";
import { afterEach, beforeEach, vi } from "vitest";

import { FakeWorker } from "./fakes";

vi.mock("../src/engine/wasmModule", () => ({ wasmModule: Promise.resolve({}) }));

beforeEach(() => {
  vi.resetModules();
  // IndexedDB needs the real `setImmediate`.
  vi.useFakeTimers({ toFake: ["setTimeout", "setInterval", "clearInterval", "Date"] });
  vi.stubGlobal("Worker", FakeWorker);
  vi.stubGlobal("indexedDB", new IDBFactory());
  vi.stubGlobal("navigator", { hardwareConcurrency: 2 });
  vi.stubGlobal("addEventListener", vi.fn());
  URL.createObjectURL = () => "blob:";
  FakeWorker.all = [];
  FakeWorker.replies = { passesSelfTest: true };
  localStorage.clear();
  sessionStorage.clear();
  document.body.replaceChildren();
});

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});
