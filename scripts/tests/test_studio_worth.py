"""The Worth column has the command line's fair prices, and taking them leaves no ship mispriced."""

import re
from pathlib import Path

import pytest
from conftest import read_rows
from playwright.sync_api import expect
from studio import LONG_MS, Studio


def firm_worth(studio: Studio) -> list[float]:
    note = studio.page.locator(".worth-note")
    expect(note).to_have_attribute("data-state", "firm", timeout=LONG_MS)
    texts = studio.page.locator(".worth .fair").all_inner_texts()
    return [float(re.sub(r"[^\d.]", "", text)) for text in texts]


def test_the_firm_worth_is_the_command_lines_whatever_edits_came_before(
    tab, seatrial, tmp_path: Path
):
    studio = tab()
    before = firm_worth(studio)
    for hp in ["350", "120", "260"]:
        studio.cell("HP of raider").fill(hp)
        studio.page.wait_for_timeout(700)
    after = firm_worth(studio)
    studio.text()
    seatrial("value --game runegun.toml --out prices.csv")
    fair = [float(row["fair_cost"]) for row in read_rows(tmp_path / "prices.csv")]

    assert after == pytest.approx(fair, abs=0.5)
    assert after != before


@pytest.mark.parametrize("game", ["runegun", "vessel"])
def test_taking_all_the_prices_leaves_every_ship_fair(tab, game: str):
    studio = tab()
    studio.start(game)
    studio.firm()
    ships = len(firm_worth(studio))
    fair = studio.page.locator(".worth[data-state=firm][data-verdict=fair]")
    assert fair.count() < ships
    studio.press("Take all the prices")
    expect(fair).to_have_count(ships, timeout=LONG_MS)
    expect(studio.page.get_by_role("button", name="Take all the prices")).to_have_count(0)
    studio.page.get_by_text("Equal money", exact=True).click()
    expect(studio.page.get_by_text(re.compile(r"\d unspent"))).to_have_count(ships)
