"""Works the built studio as a designer would, by its labels."""

import shlex
from pathlib import Path

from playwright.sync_api import BrowserContext, Locator, expect

LONG_MS = 240_000

expect.set_options(timeout=30_000)


class Studio:
    def __init__(self, context: BrowserContext, path: Path, script: str, heard: list, folder: Path):
        self.page, self.folder = context.new_page(), folder
        for event in ["console", "pageerror"]:
            self.page.on(event, lambda happening: heard.append(str(happening)))
        self.page.on("dialog", lambda box: (heard.append(box.type), box.accept()))
        self.page.add_init_script(script)
        self.page.goto(path.as_uri())
        self.board = self.page.locator(".board")
        self.answer = self.page.locator(".asked article")

    def cell(self, label: str) -> Locator:
        return self.page.locator(".game").get_by_label(label, exact=True)

    def press(self, name: str) -> None:
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def go(self, screen: str) -> None:
        self.page.get_by_label("Screens").get_by_role("button", name=screen).click()

    def firm(self) -> list[str]:
        """Waits for the map's last figures, and gives them."""
        expect(self.board).to_have_attribute("data-state", "firm", timeout=LONG_MS)
        expect(self.board.locator("progress")).to_have_count(0, timeout=LONG_MS)
        return self.board.locator(".rate").all_text_contents()

    def start(self, game: str) -> None:
        self.page.locator(".games").click()
        self.page.locator("dialog .row button").nth(["runegun", "vessel"].index(game)).click()
        expect(self.page.locator("dialog")).to_have_count(0)

    def open(self, *files: Path) -> None:
        self.press("Open")
        self.page.get_by_label("Choose files").set_input_files(files)
        expect(self.page.locator("dialog")).to_have_count(0)

    def download(self, *buttons: str) -> Path:
        with self.page.expect_download(timeout=LONG_MS) as download:
            for button in buttons:
                self.press(button)
        path = self.folder / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def text(self, name: str = "runegun.toml") -> str:
        return self.download("Download", name).read_text()

    def begin(self, question: str, fields: dict[str, str]) -> None:
        self.go("Questions")
        self.page.locator(".questions nav").get_by_role("button", name=question).click()
        for more in self.page.locator(".asked form details:not([open]) summary").all():
            more.click()
        for label, value in fields.items():
            self.page.locator(".asked").get_by_label(label, exact=True).fill(value)
        self.press("Find out")

    def ask(self, question: str, fields: dict[str, str]) -> str:
        """Gives the arguments with which the command line would ask the same."""
        self.begin(question, fields)
        self.page.wait_for_selector(".asked :is([data-state=firm], .problems)", timeout=LONG_MS)
        assert self.page.locator(".asked .problems").all_inner_texts() == []
        return shlex.join(shlex.split(self.answer.locator("code").last.inner_text())[1:])

    def overflows(self) -> bool:
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
