"""Edits in the studio, and files in and out."""

from pathlib import Path

import openpyxl
from conftest import HOSTILE, STUDIO, read_rows
from playwright.sync_api import expect

SHEET = (
    "Ship\tSpeed\tCrew\tAC\tHP\tThreshold\tDex save\tGuns\nThorn\t80\t20\t14\t150\t5\t+1\t2 light\n"
)
PASTE = """(target, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
DROP = """(target, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.toml"));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
# Each state that the map is in, with the figure that it then shows for lantern v raider.
RECORD = """(board) => {
  window.seen = [];
  const note = () => seen.push([board.dataset.state, board.querySelectorAll(".rate")[17].textContent]);
  new MutationObserver(note).observe(board, { subtree: true, attributes: true, characterData: true });
}"""


def test_the_page_is_one_small_file():
    assert STUDIO.stat().st_size < 6_000_000


def test_an_edit_goes_from_stale_to_rough_to_firm(tab, seatrial, tmp_path: Path):
    studio = tab()
    old = studio.firm()[17]
    studio.board.evaluate(RECORD)
    studio.cell("HP of lantern").fill("400")
    new = studio.firm()[17]
    seen = studio.page.evaluate("seen")
    assert list(dict.fromkeys(state for state, _ in seen)) == ["stale", "rough", "firm"]
    assert all(state == "stale" for state, figure in seen if figure == old)

    seatrial("diff --change ships.lantern.hp=400 --duels 100k --out diff.csv", statuses=(1,))
    row = read_rows(tmp_path / "diff.csv")[17]
    marks = studio.board.locator(".map button").nth(17).inner_text().split()
    assert marks == [new, f"▲{100 * float(row['change']):.1f}"]
    assert new == f"{float(row['new_rate']):.1%}"
    studio.press("Keep this version")
    expect(studio.board.locator(".moved")).to_have_count(0)


def test_a_bad_cell_says_why_and_undo_mends_it(tab):
    studio = tab()
    before, figures = studio.text(), studio.firm()
    studio.cell("Guns of raider").focus()
    studio.page.keyboard.type("4 hevy")
    expect(studio.page.locator(".doubts")).to_contain_text("heavy")
    expect(studio.cell("Guns of raider")).to_have_attribute("aria-invalid", "true")
    expect(studio.board).to_have_attribute("data-state", "stale")
    studio.page.keyboard.press("Control+z")
    expect(studio.cell("Guns of raider")).to_have_value("4 light, 1 heavy")
    assert (studio.text(), studio.firm()) == (before, figures)


def test_the_table_and_the_text_are_one_game(tab):
    studio = tab()
    before = studio.text()
    studio.cell("Crew of warship").fill("100")
    studio.go("Rules")
    studio.page.get_by_label("Go to").select_option("[ships.skiff]")
    keys = studio.page.keyboard
    keys.press("End")
    keys.type("\ncrys")
    expect(studio.page.get_by_role("option", name="crystals")).to_be_visible()
    studio.page.wait_for_timeout(200)  # A list that has only just opened ignores Enter.
    keys.press("Enter")
    keys.type("-3")
    expect(studio.page.locator(".cm-lintRange-error")).to_have_text("-3")
    expect(studio.page.locator(".hint")).to_contain_text("crystals: ")
    for key in ["Backspace", "Backspace", "3"]:
        keys.press(key)
    studio.go("Ships")
    expect(studio.cell("Crystals of skiff")).to_have_value("3")
    expected = before.replace("[ships.skiff]\n", "[ships.skiff]\ncrystals = 3\n")
    assert studio.text() == expected.replace("crew = 120 ", "crew = 100 ")


def test_ships_go_out_as_a_workbook_and_come_back(tab):
    studio = tab()
    before, path = studio.text(), studio.download("Download", "The ships: Workbook")
    book = openpyxl.load_workbook(path)
    header = [cell.value for cell in book["ships"][1]]
    book["ships"].cell(4, header.index("hp") + 1).value = 222
    book.save(path)
    studio.open(path)
    expect(studio.cell("HP of raider")).to_have_value("222")
    assert studio.text() == before.replace("hp = 200", "hp = 222")


def test_pastes_and_drops(tab):
    studio = tab()
    studio.cell("AC of raider").evaluate(PASTE, "11\t111\r\n12\t122\r\n")
    expect(studio.cell("HP of lantern")).to_have_value("122")
    body = studio.page.locator("body")
    body.evaluate(PASTE, "Dear all,\nsee below")
    expect(studio.page.locator(".banner")).to_contain_text("Nothing was opened")
    body.evaluate(PASTE, SHEET)
    expect(studio.page.locator(".entries tbody tr")).to_have_count(1)
    studio.press("Keep them too")
    expect(studio.page.locator(".entries tbody tr")).to_have_count(6)
    body.evaluate(DROP, "extends = 'vessel'")
    expect(studio.cell("HP of corsair")).to_have_value("200")
    studio.page.locator(".games").click()
    studio.press("Open")
    expect(studio.cell("HP of Thorn")).to_have_value("150")


def test_a_name_is_text_everywhere_and_in_a_saved_copy(tab, tmp_path: Path):
    name = f"</script><!--{HOSTILE}$&{{{{script}}}}"
    studio = tab()
    studio.cell("Name of raider").fill(name)
    studio.page.keyboard.press("Enter")
    expect(studio.cell(f"HP of {name}")).to_have_value("200")
    text, copy = studio.text(), studio.download("Save a copy")
    studio.page.evaluate("localStorage.clear()")
    studio.page.close()

    sent = tab(copy)
    assert sent.text() == text
    sent.firm()
    sent.board.locator(".map button").nth(13).click()
    expect(sent.page.locator("dialog .pieces")).to_contain_text(name)
    expect(sent.page.locator("dialog .bars")).to_contain_text(name)
    assert sent.page.locator("img").count() == 0
    sent.press("Close")
    sent.cell("HP of skiff").fill("61")
    again = sent.download("Save a copy").rename(tmp_path / "again.html")
    assert abs(again.stat().st_size - STUDIO.stat().st_size) < 3 * len(text)
    expect(tab(again).cell("HP of skiff")).to_have_value("61")


def test_every_screen_fits_a_phone(tab):
    studio = tab()
    studio.page.set_viewport_size({"width": 360, "height": 700})
    studio.start("vessel")
    studio.firm()
    for table in studio.page.locator(".sections button").all():
        table.click()
        expect(table).to_have_attribute("aria-current", "true")
        assert not studio.overflows(), table.inner_text()
    studio.page.locator(".sections button").first.click()
    studio.press("Add a row")
    expect(studio.cell("Name of new_ship")).to_be_focused()
    studio.page.keyboard.type("The Very Long Revenge of the Far Northern Seas")
    studio.cell("HP of courier").click()
    studio.go("Rules")
    assert not studio.overflows()


def test_what_is_half_typed_costs_nothing(tab, tmp_path: Path):
    text = "extends = 'runegun'\n[ships.raider.guns]\n# errata\nlight = 4 # bow\nheavy = 1\n"
    (tmp_path / "mine.toml").write_text(text)
    studio = tab()
    studio.open(tmp_path / "mine.toml")
    expect(studio.page.locator(".banner")).to_contain_text("Opened")
    studio.cell("Guns of raider").focus()
    studio.page.keyboard.type("5 light, 1 heavy", delay=30)
    studio.cell("Name of hauler").fill("")
    studio.page.keyboard.type("skiff", delay=30)
    studio.page.keyboard.press("Enter")
    expect(studio.page.locator(".banner")).to_contain_text("has that name already")
    assert studio.text("mine.toml") == text.replace("4", "5")
