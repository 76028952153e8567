import { type Download, downloads, saveCopy } from "../state/downloads";
import { differsFromPage } from "../state/history";
import { notice } from "../state/notices";
import { isBlocked, unstored } from "../state/shelf";
import { Problems, Told } from "./Problems";
import { Running } from "./Running";
import { useAwaited } from "./useAwaited";

/** Most files take only a moment, and a banner for those would make the page jump. */
const QUIET_MS = 400;

function Making({ job: { title, progress, cancel } }: { job: Download }) {
  const isSlow = useAwaited(
    () => new Promise((resolve) => setTimeout(resolve, QUIET_MS, true)),
    [],
  );
  return isSlow ? (
    <div class="banner">
      <Running title={title} progress={progress.value} onCancel={cancel} />
    </div>
  ) : null;
}

export function Banners() {
  const told = notice.value;
  return (
    <div class="banners">
      {(isBlocked.value || Object.keys(unstored.value).length > 0) && (
        <div class="banner amiss spread" role="alert">
          <span>
            <b>This browser is not storing your work.</b> Its storage is full or switched off, so
            your changes go when this tab does. Erasing deleted games, under Games, makes room.
          </span>
          <button onClick={() => void saveCopy()}>Save a copy</button>
        </div>
      )}
      {differsFromPage.value && (
        <div class="banner spread">
          <span>
            <b>Your changes are not in the file that you opened.</b> To send them, save a new copy.
          </span>
          <button onClick={() => void saveCopy()}>Save a new copy</button>
        </div>
      )}
      {downloads.value.map((job) => (
        <Making key={job} job={job} />
      ))}
      <div role="status">
        {told && (
          <div class={`banner spread ${told.problems ? "amiss" : ""}`}>
            <div>
              <b>{told.title}</b>
              {told.lines?.map((line) => (
                <div key={line}>
                  <Told text={line} />
                </div>
              ))}
              <Problems problems={told.problems ?? []} />
            </div>
            <span class="row">
              {told.action && (
                <button class="primary" onClick={told.action.act}>
                  {told.action.label}
                </button>
              )}
              <button onClick={() => (notice.value = null)}>Dismiss</button>
            </span>
          </div>
        )}
      </div>
    </div>
  );
}
