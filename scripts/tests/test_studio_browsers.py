"""In Firefox and WebKit, the studio counts as the command line does, and keeps the user's work."""

import base64
from pathlib import Path

import pytest
import webdrivers
from conftest import STUDIO
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

# Between them, these use both games, both schedulers, a house rule and the wider lanes.
GAMES = {
    "runegun": "extends = 'runegun'\nfight.roster = ['raider', 'lantern', 'raider+lantern']\n"
    "ships.lantern.hp = 20000\nguns.heavy.on_hit = ['foe gains sails_torn']\n",
    "vessel": "extends = 'vessel'\nfight.roster = ['corsair', 'lancer', 'lancer:2']\n",
}
# WebKit's test browser cannot save a file unattended, so each download is read from its link.
CATCH_DOWNLOAD = """
window.caught = null;
const blobs = new Map(), create = URL.createObjectURL;
URL.createObjectURL = (blob) => { const url = create(blob); blobs.set(url, blob); return url; };
HTMLAnchorElement.prototype.click = function () {
  const reader = new FileReader();
  reader.onload = () => (window.caught = reader.result.split(",")[1]);
  reader.readAsDataURL(blobs.get(this.href));
};"""
NOT_YET = (
    exceptions.NoSuchElementException,
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)


class Page:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        try:
            return WebDriverWait(self.driver, 120, 0.2, NOT_YET).until(condition)
        except exceptions.TimeoutException:
            pytest.fail(self.driver.execute_script("return document.body.innerText"))

    def stop_map(self) -> None:
        """Waits for the map's first figures, and saves the time of its firm ones."""
        self.find(".board:not([data-state=stale]) .rate")
        self.driver.execute_script("document.querySelector('.board progress + button')?.click()")

    def find(self, selector: str):
        return self.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector))

    def press(self, name: str) -> None:
        button = f"(//button[normalize-space() = '{name}' and not(@disabled)])[last()]"
        self.until(lambda driver: driver.find_element(By.XPATH, button).click() or True)

    def fill(self, label: str, text: str) -> None:
        box = self.find(f"[aria-label='{label}']")
        box.send_keys(Keys.CONTROL, "a")
        box.send_keys(text)

    def expect(self, label: str, text: str) -> None:
        self.until(lambda _: self.find(f"[aria-label='{label}']").get_property("value") == text)

    def open(self, game: Path) -> None:
        self.stop_map()
        self.press("Open")
        self.find("dialog input[type=file]").send_keys(str(game))
        self.until(lambda _: self.find(".games b").text == game.stem)
        self.stop_map()

    def download(self, button: str) -> bytes:
        self.driver.execute_script(CATCH_DOWNLOAD)
        self.press(button)
        return base64.b64decode(self.until(lambda driver: driver.execute_script("return caught")))


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request):
    with getattr(webdrivers, request.param)() as driver:
        driver.set_window_size(1366, 850)
        yield driver


@pytest.fixture
def page(driver) -> Page:
    driver.get(STUDIO.as_uri())
    return Page(driver)


@pytest.mark.parametrize("game", GAMES)
def test_an_answer_has_the_command_lines_bytes_and_survives_a_reload(
    page, seatrial, tmp_path, game
):
    path = tmp_path / f"small-{game}.toml"
    path.write_text(GAMES[game])
    seatrial(f"matrix --game {path.name} --duels 3000 --out ours.csv")
    page.open(path)
    page.press("Questions")
    page.press("Who beats whom")
    page.find(".asked details summary").click()
    page.fill("Duels", "3000")
    page.press("Find out")
    assert page.download("CSV") == (tmp_path / "ours.csv").read_bytes()

    page.driver.refresh()
    page.press("Questions")
    page.press("Who beats whom")
    assert "3,000 duels" in page.find(".asked article").text


def test_an_edit_survives_a_reload_and_a_saved_copy(page, tmp_path: Path):
    path = tmp_path / "edited.toml"
    path.write_text(GAMES["vessel"])
    page.open(path)
    page.fill("HP of corsair", "9" + Keys.ENTER)
    (tmp_path / "copy.html").write_bytes(page.download("Save a copy"))
    page.driver.refresh()
    page.expect("HP of corsair", "9")
    page.press("Undo")
    page.expect("HP of corsair", "200")

    page.driver.get((tmp_path / "copy.html").as_uri())
    page.expect("HP of corsair", "9")
    page.stop_map()
