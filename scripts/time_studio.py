"""Times the studio in Chromium, against the release build. Build both first, on an idle machine."""

import os
import statistics
import subprocess
import time
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from chromium import launch

TARGET = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parents[1] / "target")).resolve()
GAMES = {"runegun": "HP of raider", "vessel": "HP of corsair"}
# The counts differ, so that each makes the last answer stale and is fought anew.
DUELS = ["300k", "301k", "302k"]

# Notes when figures that are good to 2 points are first drawn, after opening and after each edit.
WATCH = """
let [since, waiting] = [0, true];
let tell;
window.taken = new Promise((resolve) => (tell = resolve));
addEventListener("input", () => {
  [since, waiting] = [performance.now(), true];
  window.taken = new Promise((resolve) => (tell = resolve));
}, true);
new MutationObserver(() => {
  const margin = /±([\\d.]+)/.exec(document.querySelector(".status b")?.textContent ?? "");
  if (!waiting || !margin || Number(margin[1]) > 2) return;
  waiting = false;
  requestAnimationFrame(() => tell((performance.now() - since) / 1000));
}).observe(document, { subtree: true, childList: true, characterData: true });
"""
# Notes when the Worth column first has figures that are not out of date, and when they are firm.
WATCH_WORTH = """
let since = 0;
window.worth = {};
addEventListener("input", () => ([since, window.worth] = [performance.now(), {}]), true);
new MutationObserver(() => {
  const state = document.querySelector(".worth[data-state]")?.dataset.state;
  const taken = (performance.now() - since) / 1000;
  if (state === "stale") window.worth.asked = true;
  if (since && !window.worth.asked) return;
  if (state === "rough" || state === "firm") window.worth.first ??= taken;
  if (state === "firm") window.worth.firm ??= taken;
}).observe(document, { subtree: true, childList: true, attributes: true });
"""
ONE_CORE = "Object.defineProperty(navigator, 'hardwareConcurrency', { value: 1 })"


def opened(browser: Browser, script: str, game: str) -> Page:
    page = browser.new_page()
    page.add_init_script(script)
    page.goto((TARGET / "seatrial.html").as_uri())
    page.locator(".games").click()
    page.locator("dialog .row button").nth(list(GAMES).index(game)).click()
    page.get_by_label(GAMES[game]).wait_for()
    page.wait_for_selector(".board[data-state=firm]")
    return page


def first_figures(browser: Browser) -> float:
    with browser.new_page() as page:
        page.add_init_script(WATCH)
        page.goto((TARGET / "seatrial.html").as_uri())
        return float(page.evaluate("taken"))


def edits(browser: Browser, game: str) -> list[float]:
    """Each comes while the last one is still being firmed up, as when typing."""
    with opened(browser, WATCH, game) as page:
        times = []
        for count in range(15):
            page.get_by_label(GAMES[game]).fill(str(210 + 7 * count))
            times.append(float(page.evaluate("taken")))
            page.wait_for_timeout(200)
        return times


def worth_times(page: Page) -> tuple[float, float]:
    """Returns the seconds until the Worth column's first figures, and until its firm ones."""
    while not page.evaluate("worth.firm"):
        page.wait_for_timeout(100)
    return float(page.evaluate("worth.first")), float(page.evaluate("worth.firm"))


def first_worth(browser: Browser) -> tuple[float, float]:
    with browser.new_page() as page:
        page.add_init_script(WATCH_WORTH)
        page.goto((TARGET / "seatrial.html").as_uri())
        return worth_times(page)


def worth_after_edits(browser: Browser, game: str) -> list[tuple[float, float]]:
    with opened(browser, WATCH_WORTH, game) as page:
        page.wait_for_selector(".worth[data-state=firm]")
        times = []
        for count in range(5):
            page.get_by_label(GAMES[game]).fill(str(210 + 7 * count))
            times.append(worth_times(page))
        return times


def print_worth(what: str, times: list[tuple[float, float]]) -> None:
    first, firm = (statistics.median(column) for column in zip(*times, strict=True))
    print(f"{what}: first worth {first:.2f} s, firm worth {firm:.2f} s")


def share_of_native(browser: Browser, game: str) -> float:
    shares = []
    with opened(browser, ONE_CORE, game) as page:
        page.get_by_role("button", name="Questions").click()
        page.get_by_role("button", name="Who beats whom").click()
        page.get_by_text("More options").click()
        for duels in DUELS:
            page.get_by_label("Duels", exact=True).fill(duels)
            command = f"matrix --game {game} --duels {duels} --threads 1".split()
            began = time.perf_counter()
            subprocess.run([TARGET / "release/seatrial", *command], check=True, capture_output=True)
            native = time.perf_counter() - began
            taken = page.evaluate("""async () => {
              const [began, shows] = [performance.now(), (what) => document.querySelector(what)];
              shows(".asked .primary").click();
              do await new Promise((go) => setTimeout(go, 20));
              while (!shows(".asked article[data-state=firm]"));
              return (performance.now() - began) / 1000;
            }""")
            shares.append(native / taken)
    return float(statistics.median(shares))


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        print(f"first figures: {statistics.median(first_figures(browser) for _ in range(7)):.2f} s")
        print_worth("opening", [first_worth(browser) for _ in range(3)])
        for game in GAMES:
            print_worth(f"{game}, after an edit", worth_after_edits(browser, game))
            times = edits(browser, game)
            print(f"{game}: an edit {statistics.median(times):.2f} s, at worst {max(times):.2f} s")
            print(f"{game}: one worker has {share_of_native(browser, game):.2f} of native speed")


if __name__ == "__main__":
    main()
