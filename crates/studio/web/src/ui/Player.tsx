// A duel to step through, turn by turn.

import { useSignal, useSignalEffect } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Film, Step } from "rust";

const STEP_MS = 900;
/** The sides differ in shape and place, not only in colour. */
const HULLS = ["M-11 -14h22l-5 8h-12zM0 -15v-12l8 12z", "M-11 24h22l-5 8h-12zM0 23v-12l-8 12z"];

function share(part: number, whole: number): string {
  return `${(100 * part) / Math.max(whole, 1)}%`;
}

function Sea({ film, step }: { film: Film; step: Step }) {
  const [west, east] = useMemo(() => {
    const points = film.steps.flatMap(({ points }) => points.flat());
    return [
      points.reduce((one, other) => Math.min(one, other)),
      points.reduce((one, other) => Math.max(one, other)),
    ];
  }, [film]);
  const told =
    typeof step.range === "number"
      ? `Range: ${step.range.toLocaleString("en")} ft`
      : "No enemy is left in range";
  return (
    <figure class="sea">
      <figcaption>{told}</figcaption>
      <svg height="68" role="img" aria-label={told}>
        <line class="rule" x2="100%" y1="34" y2="34" />
        {step.points.map((points, side) =>
          points.map((point) => (
            <svg
              key={`${side} ${point}`}
              class={`side${side}`}
              x={share(point - west, east - west)}
              y="31"
            >
              <path d={HULLS[side]} />
              <circle cy="3" r="2.5" />
            </svg>
          )),
        )}
      </svg>
    </figure>
  );
}

/** Each side's HP over the whole duel, as a share of all that it can have. */
function Course({ film, at }: { film: Film; at: number }) {
  const lines = useMemo(
    () =>
      [0, 1].map((side) => {
        const sum = (hp: number[]) =>
          hp.reduce((sum, hp, bar) => sum + (film.bars[bar]?.side === side ? hp : 0), 0);
        const full = sum(film.bars.map(({ full_hp }) => full_hp));
        return film.steps.map(({ hp }, at) => `${at},${100 - (100 * sum(hp)) / full}`).join(" ");
      }),
    [film],
  );
  return (
    <svg
      class="course"
      viewBox={`0 0 ${Math.max(film.steps.length - 1, 1)} 100`}
      preserveAspectRatio="none"
      role="img"
      aria-label="Each side's HP, turn by turn"
    >
      <line class="rule" x2="100%" y1="100" y2="100" />
      {lines.map((points, side) => (
        <polyline key={side} class={`side${side}`} points={points} />
      ))}
      <line class="zero" x1={at} x2={at} y2="100" />
    </svg>
  );
}

export function Player({ film }: { film: Film }) {
  const [at, isPlaying, showsAll] = [useSignal(0), useSignal(false), useSignal(false)];
  const [last, step] = [film.steps.length - 1, film.steps[at.value]];
  const go = (to: number) => (at.value = Math.min(Math.max(to, 0), last));
  useSignalEffect(() => {
    if (at.value === last) isPlaying.value = false;
    const next = isPlaying.value ? setTimeout(() => go(at.peek() + 1), STEP_MS) : undefined;
    return () => clearTimeout(next);
  });
  if (!step) return null;
  const round = film.steps
    .slice(0, at.value + 1)
    .flatMap(({ lines }) => lines)
    .findLast(([depth, text]) => depth === 0 && text.startsWith("Round"));
  const log = (steps: Step[]) =>
    steps
      .flatMap(({ lines }) => lines)
      .map(([depth, text], at) => (
        <p key={at} class={`depth${depth}`}>
          {text}
        </p>
      ));
  const play = () => {
    if (at.value === last) go(0);
    isPlaying.value = !isPlaying.value;
  };
  return (
    <div class="player">
      <div class="bars">
        {film.bars.map(({ name, side, full_hp }, bar) => {
          const [hp, fate] = [step.hp[bar] ?? 0, step.fates[bar]];
          return (
            <div key={name}>
              <span>{name}</span>
              <span class="track">
                <span class={`side${side}`} style={{ width: share(hp, full_hp) }} />
              </span>
              <span class="figure">
                {hp > 0 ? `${hp} of ${full_hp} HP` : "out"}
                {fate && <b class="fate">{fate}</b>}
              </span>
            </div>
          );
        })}
      </div>
      {film.steps[0]?.points.some((points) => points.length > 0) && <Sea film={film} step={step} />}
      <div class="note">HP over the whole duel</div>
      <Course film={film} at={at.value} />
      <input
        type="range"
        max={last}
        value={at.value}
        aria-label="Turn"
        onInput={(event) => go(event.currentTarget.valueAsNumber)}
      />
      <div class="spread">
        <span class="row">
          <button onClick={() => go(at.value - 1)}>Back</button>
          <button class="primary" onClick={() => go(at.value + 1)}>
            Next turn
          </button>
          <button onClick={play}>{isPlaying.value ? "Pause" : "Play"}</button>
        </span>
        <span class="note">
          {round && `${round[1]}, `}step {at.value + 1} of {last + 1}
        </span>
      </div>
      <div class="log turn" aria-live="polite">
        {log([step])}
      </div>
      {film.is_cut && (
        <p class="warning">
          The duel goes on past these steps. Ask for it under Replay, and download the whole log.
        </p>
      )}
      <details onToggle={(event) => (showsAll.value = event.currentTarget.open)}>
        <summary>The whole log</summary>
        {showsAll.value && <div class="log">{log(film.steps)}</div>}
      </details>
    </div>
  );
}
