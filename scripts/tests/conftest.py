"""These tests run the release build against other programs: a browser and a spreadsheet."""

import csv
import os
import shlex
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve() / "release/seatrial"


@pytest.fixture
def seatrial(tmp_path: Path):
    def run(arguments: str, statuses: tuple[int, ...] = (0,)) -> str:
        command = [PROGRAM, *shlex.split(arguments)]
        done = subprocess.run(
            command, cwd=tmp_path, check=False, capture_output=True, encoding="utf-8"
        )
        assert done.returncode in statuses, done.stderr
        return done.stdout if done.returncode != 2 else done.stderr

    return run


def read_rows(path: Path, delimiter: str = ",") -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))
