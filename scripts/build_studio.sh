#!/usr/bin/env bash
# Writes the studio, target/seatrial.html. It needs Rust, Python 3 and Node.js 20 or later, and fetches the rest.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p "${CARGO_TARGET_DIR:-target}"
target=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
wasm=wasm32-unknown-unknown
web=crates/studio/web

[ -d "$(rustc --print target-libdir --target $wasm)" ] || rustup target add $wasm
RUSTFLAGS="-C target-feature=+simd128 --remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=" \
  cargo build --locked --package seatrial-studio --target $wasm --profile studio

# The program must be of the very version of the library.
version=$(cargo pkgid wasm-bindgen)
version=${version##*@}
bindgen=$target/tools/bin/wasm-bindgen
[ "$("$bindgen" --version 2>/dev/null)" = "wasm-bindgen $version" ] ||
  cargo install wasm-bindgen-cli --version "$version" --locked --debug --bin wasm-bindgen --root "$target/tools"
"$bindgen" --target web --omit-default-module-path --remove-name-section --remove-producers-section \
  --out-dir $web/built --out-name rust "$target/$wasm/studio/seatrial_studio.wasm"
python3 scripts/licence_notices.py seatrial-studio $wasm $web/built/notices.txt

cd $web
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
npm run --silent build -- "$target/seatrial.html"
