import { useEffect, useState } from "preact/hooks";

/** What `get` resolves to for these inputs, or `undefined` until it has, or if it fails. */
export function useAwaited<T>(get: () => Promise<T>, inputs: unknown[]): T | undefined {
  const [got, setGot] = useState<{ inputs: unknown[]; value: T }>();
  useEffect(() => {
    let isWanted = true;
    get().then(
      (value) => isWanted && setGot({ inputs, value }),
      () => undefined,
    );
    return () => (isWanted = false);
  }, inputs);
  return got?.inputs.every((input, at) => input === inputs[at]) ? got.value : undefined;
}
