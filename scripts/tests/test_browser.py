from pathlib import Path

import pytest
from conftest import HOSTILE, read_rows
from playwright.sync_api import Page


@pytest.fixture
def load(browser, tmp_path: Path):
    """Opens a page, and fails if it logs anything, asks for anything or overflows the screen."""

    def open_page(name: str, width: int) -> Page:
        page, heard = browser.new_page(viewport={"width": width, "height": 800}), []
        for event in ["console", "pageerror", "dialog"]:
            page.on(event, lambda happening: heard.append(happening))
        page.on("request", lambda request: heard.append(request.url))
        page.goto((tmp_path / name).as_uri())
        assert heard == [(tmp_path / name).as_uri()]
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        return page

    return open_page


@pytest.mark.parametrize("game", ["runegun", "vessel"])
def test_the_report_shows_the_figures_of_the_csvs(seatrial, load, tmp_path: Path, game: str):
    options = f"--game {game} --duels 2000"
    seatrial(f"report {options} --out report.html")
    seatrial(f"matrix {options} --out matrix.csv")
    seatrial(f"value {options} --out prices.csv")
    cut_off = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).length"
    assert load("report.html", 360).locator(".scroll").evaluate_all(cut_off) == 0
    page = load("report.html", 1280)

    shown = page.locator("table.heat").first.locator("tbody td").all_inner_texts()
    rates = [100 * float(row["a_win_rate"]) for row in read_rows(tmp_path / "matrix.csv")]
    assert [float(cell.strip("<>%")) for cell in shown] == pytest.approx(rates, abs=0.11)
    for row in read_rows(tmp_path / "prices.csv"):
        assert f"{float(row['fair_cost']):,.0f}" in page.inner_text("body")
    assert page.locator("svg circle").count() > 5


@pytest.mark.parametrize(
    "command",
    [
        "matrix",
        f"duel '{HOSTILE}' raider",
        f"replay '{HOSTILE}' raider",
        f"diff '{HOSTILE}' raider --change ships.raider.hp=400",
        f"sweep ships.raider.hp=100..300:50 '{HOSTILE}' raider",
    ],
)
def test_a_name_is_text_on_every_page(seatrial, load, tmp_path: Path, command: str):
    (tmp_path / "seatrial.toml").write_text(f"extends='runegun'\nships.'{HOSTILE}'.base='lantern'")
    seatrial(f"{command} --duels 500 --out page.html", statuses=(0, 1))
    page = load("page.html", 375)
    assert HOSTILE in page.inner_text("body")
    assert page.locator("img").count() == 0
