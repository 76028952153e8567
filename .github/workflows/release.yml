name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { name: linux-x86_64, os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { name: linux-arm64, os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { name: macos-apple-silicon, os: macos-latest, target: aarch64-apple-darwin }
          - { name: macos-intel, os: macos-latest, target: x86_64-apple-darwin }
          - { name: windows, os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      NAME: seatrial-${{ matrix.name }}
      TARGET: ${{ matrix.target }}
      # So that the Windows program needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - run: rustup target add "$TARGET"
      - run: cargo install --locked --path crates/cli --target "$TARGET" --root built
      - name: Check that this machine gives the stored results, byte for byte
        if: matrix.name != 'macos-intel'
        run: |
          for game in runegun vessel; do
            built/bin/seatrial matrix --game "$game" --duels 1M --out fresh.csv
            cmp fresh.csv "results/$game.csv"
          done
      - name: Pack
        run: |
          mkdir "$NAME" packed
          cp -R built/bin/* README.md LICENSE-* docs "$NAME"
          python3 scripts/licence_notices.py seatrial "$TARGET" "$NAME/NOTICES.txt"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "packed/$NAME.zip" "$NAME"
          else
            tar -czf "packed/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: packed/*

  studio:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: scripts/build_studio.sh
      - uses: actions/upload-artifact@v6
        with:
          name: studio
          path: target/seatrial.html

  publish:
    needs: [build, studio]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" seatrial.html seatrial-* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
