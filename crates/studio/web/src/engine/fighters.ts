// A worker on each core, to fight the batches of questions.

import type { Asked, Told, Work } from "rust";

import { Hand } from "./hand";
import type { Progress, Upload } from "./protocol";

/** A browser has address space for only about a hundred WebAssembly memories, and a page has two pools. */
const MOST_FIGHTERS = 16;
const FAULTY =
  "This browser got some test duels wrong, so none of its figures could be trusted. Update it, or download your game and open it in another browser";

export interface Run {
  work: Work;
  asked: Asked;
  uploads?: Upload[];
  signal: AbortSignal;
  progress?: (progress: Progress) => void;
}

/** It is run once for the page. A self-test that breaks down has failed. */
let selfTest: Promise<boolean> | undefined;

export class Fighters {
  private readonly hands = Array.from(
    { length: Math.min(navigator.hardwareConcurrency || 2, MOST_FIGHTERS) },
    () => new Hand(),
  );
  private readonly isSound = (selfTest ??= this.idlest()
    .call("passesSelfTest", [])
    .catch(() => false));

  /** `driver` works out which duels to fight, and keeps the answer. */
  async ask(driver: Hand, { work, asked, uploads = [], signal, progress }: Run): Promise<Told> {
    if (!(await this.isSound)) throw new Error(FAULTY);
    return driver.call("ask", [work, uploads, asked, this.hands.length], {
      signal,
      fight: (batch) => this.idlest().call("fight", [batch], { signal }),
      progress,
    });
  }

  private idlest(): Hand {
    return this.hands.reduce((one, other) => (other.load < one.load ? other : one));
  }
}
