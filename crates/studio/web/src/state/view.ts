// The engine's view of the open game: its problems, its roster, and the table of one section.

import { batch, computed, effect, signal } from "@preact/signals";
import type { View, Project } from "rust";

import { editorWorker } from "./editorWorker";
import { isQueueEmpty, rowIdsOf, whenTrue } from "./editQueue";
import { gameId, work } from "./history";
import { section } from "./navigation";
import { problemOf } from "./notices";

/** The latest view, with the inputs that it was made from. */
const latest = signal<{ work: Project; id: string; section: string; view: View } | null>(null);

/** The view may be an edit or two behind, but is never of another game. */
export const view = computed(() => (latest.value?.id === gameId.value ? latest.value.view : null));
export const viewRowIds = computed(() => rowIdsOf(latest.value?.work ?? work.value));
export const isViewCurrent = computed(
  () => isQueueEmpty.value && latest.value?.work === work.value,
);
/** Resolves once every queued edit has been applied, and shows in the view. */
export const viewUpdated = () => whenTrue(isViewCurrent);

function viewOfError(error: unknown): View {
  const nulls = { hash: null, kept_hash: null, grid: null, highest_price: null, shortlist: null };
  const empties = { roster: [], off_roster: [], warnings: [], sections: [], suggestions: {} };
  return { ...nulls, ...empties, has_worth: null, problems: [problemOf(error)] };
}

/** Fetches a new view whenever the game changes, and skips versions that come and go during a fetch. */
export function keepViewCurrent(): void {
  const isFetching = signal(false);
  gameId.subscribe(() => (section.value = "ships"));
  effect(() => {
    const now = { work: work.value, id: gameId.value, section: section.value };
    const last = latest.value;
    const isUnchanged =
      last?.work === now.work && last.section === now.section && last.id === now.id;
    if (isFetching.value || isUnchanged) return;
    isFetching.value = true;
    void editorWorker
      .call("view", [now.work, now.section])
      .catch(viewOfError)
      .then((view) =>
        batch(() => {
          [latest.value, isFetching.value] = [{ ...now, view }, false];
        }),
      );
  });
}
