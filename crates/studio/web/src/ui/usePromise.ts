import { useEffect, useState } from "preact/hooks";

/** What `get` resolves to for these inputs, or `undefined` until it has, or if it fails. */
export function usePromise<T>(get: () => Promise<T>, inputs: unknown[]): T | undefined {
  const [result, setResult] = useState<{ inputs: unknown[]; value: T }>();
  useEffect(() => {
    let isCurrent = true;
    get().then(
      (value) => isCurrent && setResult({ inputs, value }),
      () => undefined,
    );
    return () => (isCurrent = false);
  }, inputs);
  return result?.inputs.every((input, at) => input === inputs[at]) ? result.value : undefined;
}
