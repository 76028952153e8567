"""The notices that go into the release archives and the studio."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_notices_have_our_licences_and_those_of_the_linked_crates_alone(tmp_path):
    out = tmp_path / "NOTICES.txt"
    script = ROOT / "scripts/licence_notices.py"
    subprocess.run(
        [sys.executable, script, "seatrial", "x86_64-unknown-linux-gnu", out], check=True
    )
    text = out.read_text("utf-8")
    for licence in ROOT.glob("LICENSE-*"):
        assert licence.read_text("utf-8").strip() in text
    assert "rayon 1." in text and "The Rust Project Developers" in text
    # The first is only for benchmarks, and the second only for the studio.
    assert "criterion 0." not in text and "wasm-bindgen 0." not in text
