"""Games, answers and downloads are kept, and the workers behave on unusual machines."""

import base64
import gzip
import re
from pathlib import Path

from conftest import STUDIO
from playwright.sync_api import expect
from studio import LONG_MS

SMALL = "extends = 'runegun'\nfight.roster = ['hauler', 'lantern']\n"
TUNE = {"What to vary": "ships.hauler.hp=100..900", "Side A": "lantern", "Side B": "hauler"}
MANY_THREADS = """Object.defineProperty(navigator, "hardwareConcurrency", { value: 128 });
window.workers = 0;
window.Worker = class extends Worker { constructor(url) { super(url); workers++; } };"""
I32X4_MUL, I32X4_ADD = b"\xfd\xb5\x01", b"\xfd\xae\x01"


def open_game(studio, name: str, text: str) -> None:
    (studio.folder / name).write_text(text)
    studio.open(studio.folder / name)


def test_dropping_the_changes_leaves_an_example(tab):
    studio = tab()
    studio.page.locator(".games").click()
    studio.page.get_by_text("Or start from an example").click()
    studio.press("keen-guns")
    studio.press("Compare with the stock game")
    expect(studio.answer).to_contain_text("guns.light.crit_on", timeout=LONG_MS)
    studio.go("Ships")
    studio.cell("HP of skiff").fill("58")
    studio.press("Drop the changes")
    expect(studio.page.get_by_role("button", name="Bring the changes back")).to_be_visible()
    text = studio.text("keen-guns.toml")
    assert "crit_on = 19" in text and "58" not in text


def test_a_deleted_game_is_kept_until_it_is_erased(tab):
    studio = tab()
    studio.cell("HP of skiff").fill("58")
    studio.start("vessel")
    games = studio.page.locator("dialog li.space-between")
    for buttons in [["Delete"], ["Bring back", "Open"]]:
        studio.page.reload()
        studio.page.locator(".games").click()
        for button in buttons:
            games.get_by_role("button", name=button).click()
    expect(studio.cell("HP of skiff")).to_have_value("58")
    studio.page.locator(".games").click()
    for button in ["Delete", "Erase…"]:
        studio.press(button)
    expect(games).to_have_count(2)
    studio.press("Erase for good")
    expect(games).to_have_count(1)


def test_an_answer_outlasts_a_slip_another_game_a_reload_and_a_comment(tab):
    studio = tab()
    open_game(studio, "small.toml", SMALL)
    studio.ask("Tune a number", {**TUNE, "Duels": "400"})
    finding = studio.answer.locator(".findings").inner_text()
    file = studio.download("CSV").read_bytes()

    studio.begin("Tune a number", {"Side B": "haulr"})
    expect(studio.page.locator(".asked .problems")).to_contain_text("haulr")
    expect(studio.answer.locator(".findings")).to_have_text(finding, use_inner_text=True)
    studio.page.get_by_label("Side B", exact=True).fill("hauler")
    expect(studio.page.locator(".asked .problems")).to_have_count(0)

    studio.start("vessel")
    expect(studio.answer).to_have_count(0)
    studio.page.reload()
    studio.page.locator(".games").click()
    studio.press("Open")
    studio.go("Rules")
    studio.page.get_by_label("The game file").press("Control+End")
    studio.page.keyboard.insert_text("# Ask about the hauler.")
    studio.go("Questions")
    studio.page.locator(".questions nav").get_by_role("button", name="Tune a number").click()
    expect(studio.answer).to_have_attribute("data-state", "firm")
    assert studio.download("CSV").read_bytes() == file
    studio.press("Apply to my game")
    expect(studio.answer).to_have_attribute("data-state", "stale")
    text = studio.text("small.toml")
    assert "# Ask about the hauler." in text
    assert "hp = " + re.search(r"hp = (\d+)", finding)[1] in text


def test_earlier_answers_of_an_untouched_game_come_back(tab):
    studio = tab()
    for foe in ["hauler", "lantern"]:
        studio.ask("One pairing", {"Side A": "raider", "Side B": foe, "Duels": "200"})
    studio.page.reload()
    studio.go("Questions")
    studio.page.locator(".questions nav").get_by_role("button", name="One pairing").click()
    expect(studio.answer.locator(".title")).to_contain_text("lantern")
    studio.page.get_by_label("Your latest answers").select_option(index=1)
    expect(studio.answer.locator(".title")).to_contain_text("hauler")
    expect(studio.answer).to_have_attribute("data-state", "firm")


def test_a_refusal_goes_when_the_game_is_mended(tab):
    studio = tab()
    studio.begin("One pairing", {"Side A": "gig", "Side B": "raider"})
    expect(studio.page.locator(".asked .problems")).to_contain_text("gig")
    studio.go("Ships")
    studio.cell("Name of skiff").fill("gig")
    studio.page.keyboard.press("Enter")
    expect(studio.cell("HP of gig")).to_be_visible()
    studio.go("Questions")
    expect(studio.page.get_by_label("Side A", exact=True)).to_have_value("gig")
    expect(studio.page.locator(".asked .problems")).to_have_count(0)


def test_a_second_download_leaves_the_first(tab):
    studio = tab()
    open_game(studio, "small.toml", SMALL)
    names = []
    studio.page.on("download", lambda file: names.append(file.suggested_filename))
    for button in ["Download", "The report: Page", "Download", "The ships: CSV"]:
        studio.press(button)
    while len(names) < 2:
        studio.page.wait_for_event("download", timeout=LONG_MS)
    assert sorted(names) == ["small-report.html", "small-ships.csv"]


def test_a_saved_copy_reopens_as_its_file_has_it(tab):
    studio = tab()
    studio.cell("HP of skiff").fill("58")
    expect(studio.page.locator(".saved")).to_have_text("Not saved as a file")
    copy = studio.download("Save a copy")
    expect(studio.page.locator(".saved")).to_have_text("Saved as a file")
    studio.page.close()

    sent = tab(copy)
    sent.cell("HP of skiff").fill("64")
    expect(sent.page.locator(".saved")).to_have_text("Changed since it was saved")
    sent.page.close()
    again = tab(copy)
    expect(again.cell("HP of skiff")).to_have_value("58")
    again.press("Go on with my changes")
    expect(again.cell("HP of skiff")).to_have_value("64")
    expect(again.page.locator(".banners")).to_contain_text("not in the file that you opened")


def test_a_game_and_its_parent_are_joined_and_downloaded_together(tab):
    studio = tab()
    open_game(studio, "core.toml", SMALL + "ships.hauler.hp = 310")
    open_game(studio, "even.toml", "extends = 'core.toml'\nships.lantern.hp = 270")
    expect(studio.cell("HP of lantern")).to_have_value("270")
    expect(studio.cell("HP of hauler")).to_have_value("310")
    open_game(studio, "core.toml", SMALL + "ships.hauler.hp = 320")
    expect(studio.cell("HP of hauler")).to_have_value("320")
    expect(studio.cell("HP of lantern")).to_have_value("270")
    studio.text("even.toml")
    expect(studio.page.locator(".banners")).to_contain_text("It extends core.toml")


def test_only_a_new_price_is_said_to_change_no_fight(tab):
    studio = tab()
    open_game(studio, "small.toml", SMALL)
    studio.cell("HP of skiff").fill("58")
    expect(studio.board).to_contain_text("Keep this version")
    studio.firm()
    expect(studio.board).not_to_contain_text("A price changes no fight")
    studio.cell("Cost of hauler").fill("9000")
    expect(studio.board).to_contain_text("A price changes no fight")


def test_a_machine_with_many_threads_gets_answers(tab):
    studio = tab(script=MANY_THREADS)
    open_game(studio, "small.toml", SMALL)
    studio.ask("Who beats whom", {"Duels": "5000"})
    assert studio.page.evaluate("workers") < 64


def test_faulty_simd_gives_no_figures_and_loses_no_game(tab, tmp_path: Path):
    """In this copy of the page, a vector multiplication adds."""
    page = STUDIO.read_text()
    packed = re.search(r'<script id="engine"[^>]*>([^<]*)', page)[1]
    engine = gzip.decompress(base64.b64decode(packed)).replace(I32X4_MUL, I32X4_ADD)
    faulty = base64.b64encode(gzip.compress(engine, compresslevel=1)).decode()
    (tmp_path / "faulty.html").write_text(page.replace(packed, faulty))
    studio = tab(tmp_path / "faulty.html")
    expect(studio.board).to_contain_text("test duels wrong")
    assert studio.board.locator(".rate").count() == 0
    studio.cell("HP of skiff").fill("58")
    assert "hp = 58" in studio.text()
