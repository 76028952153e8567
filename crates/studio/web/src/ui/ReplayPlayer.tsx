// Steps through the replay of a duel, turn by turn.

import { useSignal, useSignalEffect } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { ReplayFrames, Frame } from "rust";

import { LazyDetails } from "./controls";

const STEP_MS = 900;
/** The SVG path of each side's ships, which differ in shape and place as well as in colour. */
const SHIP_ICONS = [
  "M-11 -14h22l-5 8h-12zM0 -15v-12l8 12z",
  "M-11 24h22l-5 8h-12zM0 23v-12l-8 12z",
];

function percent(part: number, whole: number): string {
  return `${(100 * part) / Math.max(whole, 1)}%`;
}

/** Draws the ships along the line on which they move. */
function PositionChart({ replay, step }: { replay: ReplayFrames; step: Frame }) {
  const [leftmost, rightmost] = useMemo(() => {
    const points = replay.steps.flatMap(({ points }) => points.flat());
    return [
      points.reduce((one, other) => Math.min(one, other)),
      points.reduce((one, other) => Math.max(one, other)),
    ];
  }, [replay]);
  const caption =
    typeof step.range === "number"
      ? `Range: ${step.range.toLocaleString("en")} ft`
      : "No enemy is left in range";
  return (
    <figure class="sea">
      <figcaption>{caption}</figcaption>
      <svg height="68" role="img" aria-label={caption}>
        <line class="rule" x2="100%" y1="34" y2="34" />
        {step.points.map((points, side) =>
          points.map((point) => (
            <svg
              key={`${side} ${point}`}
              class={`side${side}`}
              x={percent(point - leftmost, rightmost - leftmost)}
              y="31"
            >
              <path d={SHIP_ICONS[side]} />
              <circle cy="3" r="2.5" />
            </svg>
          )),
        )}
      </svg>
    </figure>
  );
}

/** Plots each side's HP over the whole duel, as a share of all that it can have. */
function HpChart({ replay, at }: { replay: ReplayFrames; at: number }) {
  const lines = useMemo(
    () =>
      [0, 1].map((side) => {
        const sum = (hp: number[]) =>
          hp.reduce((sum, hp, bar) => sum + (replay.bars[bar]?.side === side ? hp : 0), 0);
        const full = sum(replay.bars.map(({ full_hp }) => full_hp));
        return replay.steps.map(({ hp }, at) => `${at},${100 - (100 * sum(hp)) / full}`).join(" ");
      }),
    [replay],
  );
  return (
    <svg
      class="hp-chart"
      viewBox={`0 0 ${Math.max(replay.steps.length - 1, 1)} 100`}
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

function LogLines({ steps }: { steps: Frame[] }) {
  const lines = steps.flatMap(({ lines }) => lines);
  return lines.map(([depth, text], at) => (
    <p key={at} class={`depth${depth}`}>
      {text}
    </p>
  ));
}

export function ReplayPlayer({ replay }: { replay: ReplayFrames }) {
  const [at, isPlaying] = [useSignal(0), useSignal(false)];
  const [last, step] = [replay.steps.length - 1, replay.steps[at.value]];
  const seek = (to: number) => (at.value = Math.min(Math.max(to, 0), last));
  useSignalEffect(() => {
    if (at.value === last) isPlaying.value = false;
    const next = isPlaying.value ? setTimeout(() => seek(at.peek() + 1), STEP_MS) : undefined;
    return () => clearTimeout(next);
  });
  if (!step) return null;
  const round = replay.steps
    .slice(0, at.value + 1)
    .flatMap(({ lines }) => lines)
    .findLast(([depth, text]) => depth === 0 && text.startsWith("Round"));
  const togglePlay = () => {
    if (at.value === last) seek(0);
    isPlaying.value = !isPlaying.value;
  };
  return (
    <div class="player">
      <div class="bars">
        {replay.bars.map(({ name, side, full_hp }, bar) => {
          const [hp, fate] = [step.hp[bar] ?? 0, step.fates[bar]];
          return (
            <div key={name}>
              <span>{name}</span>
              <span class="track">
                <span class={`side${side}`} style={{ width: percent(hp, full_hp) }} />
              </span>
              <span class="figure">
                {hp > 0 ? `${hp} of ${full_hp} HP` : "out"}
                {fate && <b class="fate">{fate}</b>}
              </span>
            </div>
          );
        })}
      </div>
      {replay.steps[0]?.points.some((points) => points.length > 0) && (
        <PositionChart replay={replay} step={step} />
      )}
      <div class="note">HP over the whole duel</div>
      <HpChart replay={replay} at={at.value} />
      <input
        type="range"
        max={last}
        value={at.value}
        aria-label="Turn"
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <div class="space-between">
        <span class="row">
          <button onClick={() => seek(at.value - 1)}>Back</button>
          <button class="primary" onClick={() => seek(at.value + 1)}>
            Next turn
          </button>
          <button onClick={togglePlay}>{isPlaying.value ? "Pause" : "Play"}</button>
        </span>
        <span class="note">
          {round && `${round[1]}, `}step {at.value + 1} of {last + 1}
        </span>
      </div>
      <div class="log turn" aria-live="polite">
        <LogLines steps={[step]} />
      </div>
      {replay.is_cut && (
        <p class="warning">
          The duel goes on past these steps. Ask for it under Replay, and download the whole log.
        </p>
      )}
      <LazyDetails summary="The whole log">
        <div class="log">
          <LogLines steps={replay.steps} />
        </div>
      </LazyDetails>
    </div>
  );
}
