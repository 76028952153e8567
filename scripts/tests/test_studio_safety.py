"""Nothing is lost."""

import json
from pathlib import Path

from playwright.sync_api import expect
from studio import LONG_MS

STORED = Path(__file__).parent / "stored"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"
BLOCKED = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException(''); } })"
DEAF = "addEventListener('storage', (event) => event.stopImmediatePropagation())"
WORKERS = """window.workers = [];
window.Worker = class extends Worker { constructor(url) { super(url); workers.push(this); } };"""
CRASH = """() => [...workers].forEach((worker) => {
  worker.terminate();
  worker.dispatchEvent(new ErrorEvent("error", { message: "out of memory" }));
})"""


def test_a_bad_edit_and_its_undo_survive_a_reload(tab):
    studio = tab()
    studio.cell("HP of raider").fill("222")
    studio.go("Rules")
    studio.page.get_by_label("The game file").press("Control+a")
    studio.page.keyboard.type("oops")
    expect(studio.page.locator(".doubts")).to_contain_text("not valid TOML")
    studio.page.reload()
    expect(studio.page.locator(".doubts")).to_contain_text("not valid TOML")
    studio.press("Undo")
    expect(studio.cell("HP of raider")).to_have_value("222")
    studio.press("Undo")
    expect(studio.cell("HP of raider")).to_have_value("200")
    studio.page.reload()
    studio.press("Redo")
    expect(studio.cell("HP of raider")).to_have_value("222")


def test_two_tabs_keep_each_others_edits(tab):
    one = tab()
    one.cell("HP of raider").fill("222")
    one.firm()
    other = tab()
    other.cell("HP of skiff").fill("66")
    expect(one.cell("HP of skiff")).to_have_value("66")
    one.cell("HP of hauler").fill("255")
    expect(other.cell("HP of hauler")).to_have_value("255")
    expect(other.cell("HP of raider")).to_have_value("222")


def test_a_tab_that_missed_an_edit_overwrites_nothing(tab):
    one = tab()
    one.cell("HP of raider").fill("222")
    one.firm()
    asleep = tab(script=DEAF)
    asleep.firm()
    one.cell("HP of skiff").fill("66")
    one.firm()
    asleep.cell("HP of hauler").fill("255")
    expect(asleep.page.locator(".banner")).to_contain_text("both versions")
    for studio, cell, value in [(one, "HP of skiff", "66"), (asleep, "HP of hauler", "255")]:
        studio.page.reload()
        expect(studio.cell(cell)).to_have_value(value)


def test_it_says_when_the_browser_stores_nothing(tab):
    for script in [FULL, BLOCKED]:
        studio = tab(script=script)
        expect(studio.page.get_by_role("alert")).to_contain_text("not storing your work")
        studio.cell("HP of raider").fill("222")
        assert "hp = 222" in studio.text()
        studio.page.reload()
        assert tab.heard.pop() == "beforeunload"


def test_crashed_workers_change_no_answer(tab, seatrial, tmp_path: Path):
    studio = tab(script=WORKERS)
    studio.begin("Who beats whom", {"Duels": "400k"})
    expect(studio.page.locator(".asked .running")).to_contain_text("duels")
    studio.page.evaluate(CRASH)
    expect(studio.answer).to_be_visible(timeout=LONG_MS)
    studio.page.evaluate(CRASH)
    seatrial("matrix --duels 400k --out ours.csv")
    assert studio.download("CSV").read_bytes() == (tmp_path / "ours.csv").read_bytes()


def test_workers_that_die_in_silence_are_replaced(tab):
    studio = tab(script=WORKERS)
    old = studio.firm()
    studio.page.evaluate("workers.forEach((worker) => worker.terminate())")
    studio.cell("HP of lantern").fill("400")
    assert studio.firm() != old


def test_what_was_stored_in_format_1_opens_whole(tab):
    game = json.loads((STORED / "browser-1.json").read_text())
    later = json.dumps({**game, "format": 2, "id": "later"})
    studio = tab()
    studio.firm()
    store = "([id, text]) => localStorage.setItem(`seatrial.game.${id}`, text)"
    studio.page.evaluate(store, [game["id"], json.dumps(game)])
    studio.page.evaluate(store, ["later", later])
    studio = tab()
    expect(studio.cell("HP of corsair")).to_have_value("260")
    assert studio.text("top.toml") == game["work"]["text"]
    studio.press("Undo")
    expect(studio.cell("HP of corsair")).to_have_value("240")
    assert studio.page.evaluate("localStorage.getItem('seatrial.game.later')") == later
    studio.open(STORED / "copy-1.html")
    expect(studio.cell("HP of corsair")).to_have_value("260")
