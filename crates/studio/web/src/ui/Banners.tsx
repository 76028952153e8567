import { notice } from "../state/notices";
import { isBlocked, unstored } from "../state/shelf";
import { errand, saveCopy } from "../state/transfer";
import { Problems, Told } from "./Problems";
import { Running } from "./Running";

export function Banners() {
  const told = notice.value;
  return (
    <div class="banners">
      {(isBlocked.value || Object.keys(unstored.value).length > 0) && (
        <div class="banner amiss spread" role="alert">
          <span>
            <b>This browser is not storing your work.</b> Its storage is full or switched off, so
            your changes go when this tab does.
          </span>
          <button onClick={() => void saveCopy()}>Save a copy</button>
        </div>
      )}
      {errand.value && (
        <div class="banner">
          <Running {...errand.value} />
        </div>
      )}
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
