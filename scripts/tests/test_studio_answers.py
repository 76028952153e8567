"""The studio's figures are the command line's."""

import re
from pathlib import Path

import pytest
from conftest import ROOT, read_rows
from playwright.sync_api import expect

FEW = {"Duels": "300"}
PAIR = {"Side A": "corsair", "Side B": "lancer@ram", **FEW}
TWO = {"Sides": "corsair", "Sides 2": "lancer:2", **FEW}
QUESTIONS = {
    "One pairing": {**PAIR, "Budget": "100k", "Seed": "18446744073709551615"},
    "Who beats whom": FEW,
    "Replay": {"Side A": "reaver", "Side B": "courier:3", "Duel number": "7"},
    "Fair prices": {"Ships": "corsair", "Ships 2": "reaver", **FEW},
    "What players field": {"Ships": "corsair", "Ships 2": "courier", "Budget": "50k", **FEW},
    "What changed": {"Also try": "ships.corsair.hp=260", **FEW},
    "Check goals": FEW,
    "Try a range": {
        "What to vary": "ships.corsair.hp",
        "What to vary: values": "100..300:100",
        **TWO,
    },
    "Tune a number": {"What to vary": "ships.corsair.hp=100..300", **PAIR},
    "Open rulings": TWO,
    "Tactics": PAIR,
    "Upgrades": {"Ships": "corsair", "Step": "hp=20", **FEW},
    "Balance": {"Vary": "ships.courier.hp=100..900:50", **FEW},
    "Best build": {"Budget": "50k", **FEW},
    "Better policy": PAIR,
    "Full report": {"Sides": "corsair", "Sides 2": "reaver", **FEW},
    "Towing": {"Tower": "frigate", "Towed": "sloop"},
}


@pytest.mark.parametrize("game", ["runegun", "vessel"])
def test_the_first_screen_has_the_matrix(tab, seatrial, tmp_path: Path, game: str):
    studio = tab()
    studio.start(game)
    shown = [float(rate.strip("<>%")) for rate in studio.firm()]
    seatrial(f"init --game {game} {game}.toml")
    seatrial(f"matrix --game {game}.toml --out matrix.csv")
    rates = [100 * float(row["a_win_rate"]) for row in read_rows(tmp_path / "matrix.csv")]
    assert shown == pytest.approx(rates, abs=0.11)
    downloaded = studio.download("Download", "Win rates: CSV")
    assert downloaded.read_bytes() == (tmp_path / "matrix.csv").read_bytes()


def test_every_question_gives_the_command_lines_bytes(tab, seatrial, tmp_path: Path):
    studio = tab()
    studio.start("vessel")
    (tmp_path / "kept-vessel.toml").write_text(studio.text("vessel.toml"))
    studio.press("Goals")
    studio.press("Add a row")
    expect(studio.cell("A of number 1")).to_have_value("courier")
    studio.text("vessel.toml")
    studio.go("Questions")
    assert studio.page.locator(".questions nav button").all_inner_texts() == list(QUESTIONS)

    for question, fields in QUESTIONS.items():
        studio.page.set_viewport_size({"width": 1366, "height": 800})
        arguments = studio.ask(question, fields)
        seatrial(f"{arguments} --out ours.json --out ours.html", statuses=(0, 1, 3))
        for button, name in [("JSON", "ours.json"), ("Page", "ours.html")]:
            assert studio.download(button).read_bytes() == (tmp_path / name).read_bytes(), question
        words = " ".join(studio.answer.locator(".figures").all_inner_texts())
        assert not re.search(r"--[a-z]|seatrial [a-z]", words), question
        studio.page.set_viewport_size({"width": 360, "height": 700})
        assert not studio.overflows(), question


def test_every_example_counts_the_same(tab, seatrial, tmp_path: Path):
    """Between them they have house rules, characters and parts. Large numbers need wider lanes."""
    (tmp_path / "large.toml").write_text(
        "extends = 'runegun'\nships.raider.hp = 900000\nguns.heavy.damage = '90d100'\n"
        "fight.roster = ['raider', 'warship', 'skiff:40+lantern@board']"
    )
    studio = tab()
    for example in [*sorted((ROOT / "configs/examples").glob("*.toml")), tmp_path / "large.toml"]:
        studio.open(example)
        studio.ask("Who beats whom", {"Duels": "500"})
        seatrial(f"matrix --game {example} --duels 500 --out ours.csv")
        assert studio.download("CSV").read_bytes() == (tmp_path / "ours.csv").read_bytes(), example


def test_a_figure_opens_its_duel_and_a_replay(tab, seatrial):
    studio = tab()
    studio.firm()
    studio.board.locator(".map button").first.focus()
    for key in ["ArrowDown"] * 2 + ["ArrowRight"] * 3 + ["Enter"]:
        studio.page.keyboard.press(key)
    dialog = studio.page.locator("dialog")
    finding = dialog.locator(".findings li").first.inner_text()
    assert finding in " ".join(seatrial("duel raider lantern").split())

    log = [line.strip() for line in seatrial("replay raider lantern").splitlines()]
    sighted = re.search(r"sight each other at (\d+) ft", " ".join(log))[1]
    expect(dialog.locator(".sea figcaption")).to_have_text(f"Range: {sighted} ft")
    dialog.get_by_label("Turn", exact=True).press("End")
    expect(dialog.locator(".turn")).to_have_text(log[-1])
    expect(dialog.locator(".bars")).to_contain_text("out")
    dialog.get_by_text("The whole log").click()
    expect(dialog.locator("details .log p")).to_have_text(log)
    studio.page.keyboard.press("Escape")
    expect(studio.page.get_by_role("button", name="raider beats lantern")).to_be_focused()


def test_a_proposal_is_applied_and_undone(tab, seatrial, tmp_path: Path):
    studio = tab()
    before = studio.text()
    goal = "\n[[expect]]\na = 'lantern'\nb = 'raider'\na_win_rate = [0.4, 0.6]\n"
    (tmp_path / "goal.toml").write_text(before + goal)
    studio.open(tmp_path / "goal.toml")
    arguments = studio.ask("Balance", {"Vary": "ships.lantern.hp=200..600:10"})
    seatrial(f"{arguments} --out ours.toml")
    studio.press("Apply to my game")
    expect(studio.answer).to_have_attribute("data-state", "stale")
    hp = re.search(r"\nhp = (\d+)", (tmp_path / "ours.toml").read_text())[1]
    expected = before.replace("hp = 250\nthreshold = 15", f"hp = {hp}\nthreshold = 15")
    assert studio.text("goal.toml") == expected + goal != before + goal
    studio.press("Undo this")
    expect(studio.answer).to_have_attribute("data-state", "firm")
    assert studio.text("goal.toml") == before + goal


def test_long_work_shows_progress_and_is_cancelled(tab):
    studio = tab()
    studio.begin("Who beats whom", {"Duels": "1e11"})
    expect(studio.page.locator(".asked .running")).to_contain_text("duels")
    studio.go("Ships")
    studio.cell("HP of lantern").fill("400")
    expect(studio.board.locator(".moved").first).to_be_visible()
    studio.go("Questions")
    studio.press("Cancel")
    expect(studio.page.locator(".asked")).to_contain_text("Cancelled.")
    studio.ask("Who beats whom", FEW)
    expect(studio.answer).to_contain_text("300 duels")
