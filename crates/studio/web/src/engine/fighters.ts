// A worker on each core, to fight the batches of questions.

import type { Asked, Told, Work } from "rust";

import { Hand } from "./hand";
import type { Progress, Upload } from "./protocol";

export interface Run {
  work: Work;
  asked: Asked;
  uploads?: Upload[];
  signal: AbortSignal;
  progress?: (progress: Progress) => void;
}

export class Fighters {
  private readonly hands = Array.from(
    { length: navigator.hardwareConcurrency || 2 },
    () => new Hand(),
  );

  /** `driver` works out which duels to fight, and keeps the answer. */
  ask(driver: Hand, { work, asked, uploads = [], signal, progress }: Run): Promise<Told> {
    const fight = (batch: string) => {
      const idlest = this.hands.reduce((one, other) => (other.load < one.load ? other : one));
      return idlest.call("fight", [batch], { signal });
    };
    return driver.call("ask", [work, uploads, asked, this.hands.length], {
      signal,
      fight,
      progress,
    });
  }
}
