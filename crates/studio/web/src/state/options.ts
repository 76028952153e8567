// The choices that are made on the map.

import { signal } from "@preact/signals";
import type { Asked } from "rust";

/** The fields of `matrix` that the map has. The Worth column follows its budget too. */
export const options = signal<Asked["values"]>({});
