import { signal } from "@preact/signals";

import type { FormValues } from "./forms";

/** The fields of `matrix` that were chosen on the win-rate map. The Worth column uses its budget too. */
export const mapOptions = signal<FormValues>({});
