import { useSignal } from "@preact/signals";

import type { WinRates } from "../state/winRates";

/** Past this many sides, the squares are smaller and the column headings are turned. */
const COMPACT_SIDES = 5;
/** Past this many sides, the squares shrink no further, and the map scrolls. */
const CROWDED_SIDES = 7;

interface Props {
  rates: WinRates;
  onOpen: (a: string, b: string) => void;
}

export function HeatMap({ rates: { matrix, moves = [] }, onOpen }: Props) {
  const { sides, squares } = matrix;
  const moved = new Map(moves.map((move) => [JSON.stringify([move.a, move.b]), move]));
  // The map is one stop for Tab, and the arrows move within it.
  const focused = useSignal(0);
  const onKey = (event: KeyboardEvent & { currentTarget: HTMLElement }) => {
    const width = sides.length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
    if (!step) return;
    event.preventDefault();
    event.currentTarget.querySelectorAll("button")[focused.value + step]?.focus();
  };
  return (
    <div class="scroll">
      <table
        class={`map ${sides.length > CROWDED_SIDES ? "crowded" : ""} ${sides.length > COMPACT_SIDES ? "compact" : ""}`}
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
          {sides.map((a, row) => (
            <tr key={a}>
              <th scope="row" title={a}>
                {a}
              </th>
              {sides.map((b, column) => {
                const at = row * sides.length + column;
                const [square, move] = [squares[at], moved.get(JSON.stringify([a, b]))];
                const change = move ? `, ${move.told}` : "";
                const description =
                  square && `${a} beats ${b} ${square.rate} (${square.interval})${change}`;
                return (
                  <td key={b}>
                    <button
                      style={{ background: square?.colour }}
                      class={move ? "moved" : ""}
                      title={description}
                      aria-label={description}
                      tabIndex={at === Math.min(focused.value, squares.length - 1) ? 0 : -1}
                      onFocus={() => (focused.value = at)}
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
