import { useEffect, useMemo } from "preact/hooks";
import type { Asked, Work } from "rust";

import type { Upload } from "../engine/protocol";
import { Asking } from "../state/asking";

/** A question that is asked for as long as a component shows. */
export function useAsking(work: Work, asked: Asked, uploads: Upload[] = []): Asking {
  const asking = useMemo(() => new Asking({ work, asked, uploads }), [work, JSON.stringify(asked)]);
  useEffect(() => () => asking.close(), [asking]);
  return asking;
}
