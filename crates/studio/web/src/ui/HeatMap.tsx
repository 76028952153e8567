import { useSignal } from "@preact/signals";

import type { Figures } from "../state/board";

/** Past this many sides, the squares keep a least size, and the map scrolls. */
const MOST_ROOMY = 7;

export function HeatMap({
  figures,
  onOpen,
}: {
  figures: Figures;
  onOpen: (a: string, b: string) => void;
}) {
  const {
    board: { sides, squares },
    moves = [],
  } = figures;
  const moved = new Map(moves.map((move) => [JSON.stringify([move.a, move.b]), move]));
  // The map is one stop for Tab, and the arrows move within it.
  const current = useSignal(0);
  const onKey = (event: KeyboardEvent & { currentTarget: HTMLElement }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -sides.length, ArrowDown: sides.length }[
      event.key
    ];
    if (!step) return;
    event.preventDefault();
    event.currentTarget.querySelectorAll("button")[current.value + step]?.focus();
  };
  return (
    <div class="scroll">
      <table
        class={`map ${sides.length > MOST_ROOMY ? "crowded" : ""} ${sides.length > 5 ? "close" : ""}`}
        onKeyDown={onKey}
      >
        <thead>
          <tr>
            <td />
            {sides.map((side) => (
              <th key={side} scope="col" title={side}>
                <span>{side}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sides.map((a, down) => (
            <tr key={a}>
              <th scope="row" title={a}>
                {a}
              </th>
              {sides.map((b, across) => {
                const at = down * sides.length + across;
                const [square, move] = [squares[at], moved.get(JSON.stringify([a, b]))];
                const change = move ? `, ${move.told}` : "";
                const told =
                  square && `${a} beats ${b} ${square.rate} (${square.interval})${change}`;
                return (
                  <td key={b}>
                    <button
                      style={{ background: square?.colour }}
                      class={move ? "moved" : ""}
                      title={told}
                      aria-label={told}
                      tabIndex={at === Math.min(current.value, squares.length - 1) ? 0 : -1}
                      onFocus={() => (current.value = at)}
                      onClick={() => onOpen(a, b)}
                    >
                      <span class="rate">
                        {square?.rate.replace("%", "")}
                        <span class="unit">%</span>
                      </span>
                      {move && <small>{move.mark}</small>}
                    </button>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
