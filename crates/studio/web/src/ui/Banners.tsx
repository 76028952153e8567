import { type Download, downloads, saveCopy } from "../state/downloads";
import { differsFromSavedCopy } from "../state/history";
import { notice } from "../state/notices";
import { hasUnstoredGames, isBlocked } from "../state/storage";
import { EngineText } from "./controls";
import { Problems } from "./Problems";
import { ProgressBar } from "./ProgressBar";
import { usePromise } from "./usePromise";

/** Most files take only a moment, and a banner for those would make the page jump. */
const BANNER_DELAY_MS = 400;

function DownloadBanner({ download: { title, progress, cancel } }: { download: Download }) {
  const delay = () => new Promise((resolve) => setTimeout(resolve, BANNER_DELAY_MS, true));
  return usePromise(delay, []) ? (
    <div class="banner">
      <ProgressBar title={title} progress={progress.value} onCancel={cancel} />
    </div>
  ) : null;
}

export function Banners() {
  const shown = notice.value;
  return (
    <div class="banners">
      {(isBlocked.value || hasUnstoredGames.value) && (
        <div class="banner has-problem space-between" role="alert">
          <span>
            <b>This browser is not storing your work.</b> Its storage is full or switched off, so
            your changes go when this tab does. Erasing deleted games, under Games, makes room.
          </span>
          <button onClick={() => void saveCopy()}>Save a copy</button>
        </div>
      )}
      {differsFromSavedCopy.value && (
        <div class="banner space-between">
          <span>
            <b>Your changes are not in the file that you opened.</b> To send them, save a new copy.
          </span>
          <button onClick={() => void saveCopy()}>Save a new copy</button>
        </div>
      )}
      {downloads.value.map((download) => (
        <DownloadBanner key={download} download={download} />
      ))}
      <div role="status">
        {shown && (
          <div class={`banner space-between ${shown.problems ? "has-problem" : ""}`}>
            <div>
              <b>{shown.title}</b>
              {shown.lines?.map((line) => (
                <div key={line}>
                  <EngineText text={line} />
                </div>
              ))}
              <Problems problems={shown.problems ?? []} />
            </div>
            <span class="row">
              {shown.action && (
                <button class="primary" onClick={shown.action.onClick}>
                  {shown.action.label}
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
