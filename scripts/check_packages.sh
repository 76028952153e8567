#!/usr/bin/env bash
# Fails if a crate cannot be packaged, or if the packages do not compile from their own files alone.
#
# `cargo package` would verify each package in a build of its own, and so compile the kernel many times.
# This checks them all once, as a workspace in which they depend on each other.
set -euo pipefail
cd "$(dirname "$0")/.."
target=$(realpath "${CARGO_TARGET_DIR:-target}")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

cargo package --workspace --exclude seatrial-studio --locked --allow-dirty --no-verify --target-dir "$folder"

mkdir -p "$folder/workspace/crates"
cp Cargo.lock "$folder/workspace"
cd "$folder/workspace"
cat >Cargo.toml <<'TOML'
[workspace]
resolver = "3"
members = ["crates/*"]

# With the project's own setting, cargo reuses the dependencies that it has already checked.
[profile.dev]
debug = "line-tables-only"

[patch.crates-io]
TOML
for package in "$folder"/package/*.crate; do
  # The archives have fixed dates, with which cargo would take them for the ones that it checked last time.
  tar --extract --touch --file "$package" --directory crates
  name=$(basename "$package" .crate)
  echo "${name%-*} = { path = \"crates/$name\" }" >>Cargo.toml
done
cargo check --workspace --target-dir "$target"
