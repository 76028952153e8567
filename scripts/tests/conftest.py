"""These tests run the release build against other programs: a browser and a spreadsheet."""

import csv
import os
import shlex
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from studio import Studio

from chromium import launch

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve() / "release/seatrial"
STUDIO = PROGRAM.parents[1] / "seatrial.html"
HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def tab(browser, tmp_path: Path):
    """Opens the studio in tabs of one browser, and fails if any logs or asks for anything."""
    context, heard, asked = browser.new_context(viewport={"width": 1366, "height": 800}), [], []
    context.on("request", lambda request: asked.append(request.url))

    def open_tab(path: Path = STUDIO, script: str = "") -> Studio:
        return Studio(context, path, script, heard, tmp_path)

    open_tab.heard = heard
    yield open_tab
    assert heard == []
    assert [url for url in asked if not url.startswith(("file:", "blob:"))] == []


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
