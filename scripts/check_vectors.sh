#!/usr/bin/env bash
# Fails if a rule has lost its vector instructions, and names the functions that have.
#
# A function that works on columns without `#[simd]` still gives the right results, but each of its
# instructions becomes a call to one of fearless_simd's small kernels. A good build keeps none.
set -euo pipefail
program=${1:-${CARGO_TARGET_DIR:-target}/release/seatrial}
symbols=$(nm --demangle "$program")

if ! grep -q 'seatrial_kernel::schedule::' <<<"$symbols"; then
  echo "$program has no symbols to check" >&2
  exit 2
fi
if grep -q '__fearless_simd_kernel' <<<"$symbols"; then
  echo "These need #[simd], or #[inline(always)] into a function that has it:" >&2
  objdump --disassemble --demangle --no-show-raw-insn "$program" |
    awk '/>:$/ { caller = $0; next } /__fearless_simd_kernel/ { print caller }' |
    cut -d' ' -f2- | sort -u >&2
  exit 1
fi
