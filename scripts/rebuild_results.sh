#!/usr/bin/env bash
# Rebuilds results/. With --check it changes nothing, and fails if results/ is out of date.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release --locked --quiet
fresh=$(mktemp -d)
trap 'rm -rf "$fresh"' EXIT

# table NAME ARGUMENTS...: writes NAME.csv and NAME.md.
table() {
  local name=$1 status=0
  shift
  "${CARGO_TARGET_DIR:-target}/release/seatrial" "$@" --quiet \
    --out "$fresh/$name.csv" --out "$fresh/$name.md" >/dev/null || status=$?
  # A diff that finds a change ends with 1.
  [ "$status" = 0 ] || [ "$1 $status" = "diff 1" ] ||
    { echo "seatrial $* ended with status $status" >&2; exit 1; }
}

# studies GAME A B RANGE: the edits change A's HP, and RANGE is where to look for a fair value.
studies() {
  local game=$1 a=$2 b=$3 range=$4
  table "$game" matrix --game "$game" --duels 1M
  table "$game-prices" value --game "$game"
  for part in break-even scale budget; do
    table "$game-$part" value --game "$game" --table "$part"
    rm "$fresh/$game-$part.md" # The page of prices has these too.
  done
  table "$game-meta" meta --game "$game" --budget 100k
  table "$game-diff" diff --game "$game" --change "ships.$a.hp=270"
  table "$game-sweep" sweep "ships.$a.hp=$range:50" "$a" "$b" --game "$game"
  table "$game-tune" tune "ships.$a.hp=$range" "$a" "$b" --game "$game"
  table "$game-audit" audit --game "$game"
  table "$game-balance" balance --game "$game"
  table "$game-upgrades" upgrades "$a" --game "$game"
  table "$game-train" train "$a" "$b" --game "$game"
  table "$game-tactics" tactics "$a" "$b" --game "$game"
}

studies runegun lantern raider 200..500
studies vessel lancer corsair 200..500
table runegun-check check --game configs/examples/goals.toml

if [ "${1:-}" = --check ]; then
  diff --recursive --brief --exclude README.md "$fresh" results ||
    { echo "results/ is out of date: run scripts/rebuild_results.sh" >&2; exit 1; }
else
  cp "$fresh"/* results/
fi
