"""Typing, pasting and clicking in the studio's tables, and offers in its text."""

import copy
import random
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect
from studio import Studio

PASTE = """(target, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const options = { clipboardData, bubbles: true, cancelable: true };
  // Firefox ignores the data that an event is made with.
  const event = new ClipboardEvent("paste", options);
  target.dispatchEvent(Object.defineProperty(event, "clipboardData", { value: clipboardData }));
}"""
# Each edit takes this long, as it does in a large game, so that typing runs ahead of the table.
SLOW_EDITS = """{
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    if (message.name === "edit") setTimeout(() => post.call(this, message), 120);
    else post.call(this, message);
  };
}"""
STOCK = ["skiff", "hauler", "raider", "lantern", "warship"]


def ships(studio: Studio, name: str = "runegun.toml") -> dict[str, dict]:
    return tomllib.loads(studio.text(name))["ships"]


def type_across(studio: Studio, *cells: str, delay: int = 0) -> None:
    for at, text in enumerate(cells):
        if at > 0:
            studio.page.keyboard.press("Tab")
        studio.page.keyboard.type(text, delay=delay)


def open_game(studio: Studio, text: str) -> None:
    path: Path = studio.folder / "given" / "mine.toml"
    path.parent.mkdir()
    path.write_text(text)
    studio.open(path)
    expect(studio.page.locator(".games")).to_contain_text("mine")


def test_a_double_click_removes_one_row_and_says_so(tab):
    studio = tab()
    studio.cell("Remove hauler").scroll_into_view_if_needed()
    box = studio.cell("Remove hauler").bounding_box()
    mouse = studio.page.mouse
    mouse.click(box["x"] + 5, box["y"] + 5)
    expect(studio.page.locator(".banner")).to_contain_text("Removed hauler.")
    box = studio.cell("Remove raider").bounding_box()
    mouse.move(box["x"] + 5, box["y"] + 5)
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    assert list(ships(studio)) == [ship for ship in STOCK if ship != "hauler"]
    studio.press("Put it back")
    assert list(ships(studio)) == STOCK


def test_pastes_go_to_the_right_cells_once(tab):
    studio = tab()
    expected = ships(studio)
    studio.cell("Name of warship").evaluate(PASTE, "Bastion\t58,000\tmedium\r\n")
    expected["Bastion"] = expected.pop("warship") | {"cost": 58_000, "size": "medium"}
    studio.cell("Cost of raider").evaluate(PASTE, "Ship\tHP\nskiff\t66\nhauler\t255\n")
    expected["skiff"]["hp"], expected["hauler"]["hp"] = 66, 255
    studio.cell("Size of raider").evaluate(PASTE, "small\t95\nlarge\t85\n")
    expected["raider"] |= {"size": "small", "speed": 95}
    expected["lantern"] |= {"size": "large", "speed": 85}
    assert ships(studio) == expected
    expect(studio.page.locator(".banner")).to_have_count(0)

    header = "Ship\tSpeed\tCrew\tAC\tHP\tThreshold\tDex save\tGuns\n"
    studio.cell("Cost of skiff").evaluate(PASTE, header + "Auk\t70\t9\t12\t90\t0\t1\t1 light\n")
    expect(studio.cell("HP of Auk")).to_have_value("90")
    assert {name: ship for name, ship in ships(studio).items() if name != "Auk"} == expected


def test_escape_leaves_a_cell_following_its_base(tab):
    studio, text = tab(), "extends = 'runegun'\nships.twin.base = 'lantern'\n"
    open_game(studio, text)
    studio.cell("HP of twin").fill("31")
    expect(studio.page.get_by_role("button", name="Undo", exact=True)).to_be_enabled()
    studio.page.keyboard.press("Escape")
    expect(studio.cell("HP of twin")).to_have_value("250")
    assert studio.text("mine.toml") == text
    expect(studio.page.get_by_role("button", name="Undo", exact=True)).to_be_disabled()


def test_a_rename_stays_in_its_row_while_a_search_is_on(tab):
    studio = tab()
    boats = "".join(f"ships.boat{number}.base = 'skiff'\n" for number in range(45))
    open_game(studio, f"extends = 'runegun'\nfight.roster = ['skiff', 'raider']\n{boats}")
    studio.cell("Find by name").fill("boat4")
    studio.cell("Name of boat41").select_text()
    type_across(studio, "Petrel", "77", delay=150)
    expect(studio.cell("Cost of Petrel")).to_be_focused()
    found = ships(studio, "mine.toml")
    assert list(found) == ["Petrel" if number == 41 else f"boat{number}" for number in range(45)]
    assert found["Petrel"] == {"base": "skiff", "cost": 77}


def test_typing_can_run_ahead_of_a_rename_or_a_removal(tab):
    studio = tab(script=SLOW_EDITS)
    studio.cell("Name of raider").select_text()
    type_across(studio, "Corsair", "123")
    found = ships(studio)
    assert (list(found)[2], found["Corsair"]["cost"]) == ("Corsair", 123)

    studio.press("Goals")
    expect(studio.page.locator(".entries tbody tr")).to_have_count(0)
    for number in [1, 2, 3]:
        studio.press("Add a row")
        studio.cell(f"B of number {number}").fill(f"skiff:{number + 1}")
    second = studio.cell("A win rate of number 2").element_handle()
    studio.cell("Remove number 1").dispatch_event("click")
    second.fill("40 to 60")
    goals = [(goal["b"], goal["a_win_rate"]) for goal in tomllib.loads(studio.text())["expect"]]
    assert goals == [("skiff:3", [0.4, 0.6]), ("skiff:4", [0.45, 0.55])]


def test_arrows_change_no_value_and_wait_for_an_input_method(tab):
    studio = tab()
    before = studio.text()
    studio.cell("Size of raider").focus()
    for key in ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowLeft", "ArrowUp"]:
        studio.page.keyboard.press(key)
    expect(studio.cell("Size of lantern")).to_be_focused()
    studio.cell("Name of skiff").focus()
    for key in ["ArrowDown", "Enter"]:
        studio.cell("Name of skiff").dispatch_event("keydown", {"key": key, "isComposing": True})
    expect(studio.cell("Name of skiff")).to_be_focused()
    assert studio.text() == before


def test_a_stock_gun_can_be_renamed_and_a_ship_shows_its_parts(tab):
    studio = tab()
    part = "parts.swivel = { adds = { guns = { light = 1 } }, cost = 250 }"
    ship = "ships.refit = { base = 'hauler', parts = { swivel = 1 } }"
    open_game(studio, f"extends = 'runegun'\n{part}\n{ship}\n")
    studio.press("Guns")
    studio.cell("Name of light").select_text()
    studio.page.keyboard.type("bow chaser", delay=60)
    studio.page.locator(".sections button").first.click()
    expect(studio.page.locator(".total")).to_have_text(["8,250 in all", "3 bow chaser with parts"])


def test_the_text_takes_an_offer_only_for_a_word_that_is_being_typed(tab):
    studio = tab()
    open_game(studio, "extends = 'runegun'\n")
    studio.go("Rules")
    keys = studio.page.keyboard
    studio.page.get_by_label("The game file").click()
    keys.press("ControlOrMeta+End")
    for typed in ["fight.roster = [", '"skiff"]\nguns.light.on_hit = ["foe gains hull_breach"']:
        keys.type(typed)
        studio.page.wait_for_timeout(600)  # Any offer has opened by now.
        keys.press("Enter")
    keys.type("]")
    for _ in 'breach"\n]':
        keys.press("ArrowLeft")
    keys.press("Control+Space")
    expect(studio.page.get_by_role("option", name="hull_breach")).to_be_visible()
    studio.page.wait_for_timeout(200)  # A list that has only just opened ignores Enter.
    keys.press("Enter")
    game = tomllib.loads(studio.text("mine.toml"))
    assert game["fight"]["roster"] == ["skiff"]
    assert game["guns"]["light"]["on_hit"] == ["foe gains hull_breach"]


class Model:
    """A table as a list of rows, each a name and a cost, worked in step with the studio's."""

    def __init__(self, studio: Studio, seed: int):
        self.studio, self.dice = studio, random.Random(seed)
        self.rows = [[name, ship["cost"]] for name, ship in ships(studio).items()]
        self.past: list[list] = []
        self.future: list[list] = []
        # No name or cost comes twice, so each action is a change, and one step to undo.
        self.numbers = iter(range(101, 400))

    def change(self) -> None:
        self.past.append(copy.deepcopy(self.rows))
        self.future.clear()

    def box(self, row: int, column: int):
        return self.studio.page.locator(".entries tbody tr").nth(row).locator("input").nth(column)

    def catch_up(self) -> None:
        for at, (name, cost) in enumerate(self.rows):
            expect(self.box(at, 1)).to_have_attribute("aria-label", f"Cost of {name}")
            expect(self.box(at, 1)).to_have_value(str(cost))
        expect(self.studio.page.locator(".entries tbody tr")).to_have_count(len(self.rows))

    def rename_and_reprice(self, at: int) -> None:
        name, cost = f"S{next(self.numbers)}", next(self.numbers)
        self.box(at, 0).select_text()
        type_across(self.studio, name, str(cost), "")
        for column, value in enumerate([name, cost]):
            self.change()
            self.rows[at][column] = value

    def escape(self, at: int) -> None:
        self.box(at, self.dice.randrange(2)).select_text()
        self.studio.page.keyboard.type("98")
        self.studio.page.keyboard.press("Escape")
        # Whether the typing was made before it was taken back, and so ended redo, is a race.
        self.future.clear()

    def paste(self, at: int) -> None:
        count = self.dice.randint(1, len(self.rows) - at)
        block = [[f"P{next(self.numbers)}", next(self.numbers)] for _ in range(count)]
        self.box(at, 0).evaluate(PASTE, "".join(f"{name}\t{cost}\n" for name, cost in block))
        self.change()
        self.rows[at : at + count] = block

    def copy(self, at: int) -> None:
        name, cost = self.rows[at]
        if f"{name}_2" not in dict(self.rows):
            self.studio.cell(f"Copy {name}").click()
            self.change()
            self.rows.append([f"{name}_2", cost])
            expect(self.studio.cell(f"Name of {name}_2")).to_be_focused()

    def remove(self, at: int) -> None:
        if len(self.rows) > 2:
            self.studio.cell(f"Remove {self.rows[at][0]}").click()
            self.change()
            del self.rows[at]
            self.catch_up()

    def travel(self, button: str, source: list, target: list) -> None:
        if source:
            self.studio.press(button)
            target.append(self.rows)
            self.rows = source.pop()
            self.catch_up()

    def undo(self, _: int) -> None:
        self.travel("Undo", self.past, self.future)

    def redo(self, _: int) -> None:
        self.travel("Redo", self.future, self.past)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_random_edits_pastes_and_undos_give_what_a_list_of_rows_does(tab, seed: int):
    model = Model(tab(script=SLOW_EDITS if seed == 1 else ""), seed)
    actions = [model.rename_and_reprice, model.paste, model.undo] * 2
    actions += [model.escape, model.copy, model.remove, model.redo]
    for _ in range(30):
        model.dice.choice(actions)(model.dice.randrange(len(model.rows)))
    assert [[name, ship["cost"]] for name, ship in ships(model.studio).items()] == model.rows
    model.catch_up()
