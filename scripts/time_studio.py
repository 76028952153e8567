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
DUELS = "300k"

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


def share_of_native(browser: Browser, game: str) -> float:
    command = f"matrix --game {game} --duels {DUELS} --threads 1".split()
    shares = []
    with opened(browser, ONE_CORE, game) as page:
        page.get_by_role("button", name="Questions").click()
        page.get_by_role("button", name="Who beats whom").click()
        page.get_by_text("More options").click()
        page.get_by_label("Duels", exact=True).fill(DUELS)
        for _ in range(3):
            began = time.perf_counter()
            subprocess.run([TARGET / "release/seatrial", *command], check=True, capture_output=True)
            native = time.perf_counter() - began
            taken = page.evaluate("""async () => {
              const [began, shows] = [performance.now(), (what) => document.querySelector(what)];
              shows(".asked .primary").click();
              do await new Promise((go) => setTimeout(go, 20)); while (!shows(".asked article"));
              return (performance.now() - began) / 1000;
            }""")
            shares.append(native / taken)
    return float(statistics.median(shares))


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        print(f"first figures: {statistics.median(first_figures(browser) for _ in range(7)):.2f} s")
        for game in GAMES:
            times = edits(browser, game)
            print(f"{game}: an edit {statistics.median(times):.2f} s, at worst {max(times):.2f} s")
            print(f"{game}: one worker has {share_of_native(browser, game):.2f} of native speed")


if __name__ == "__main__":
    main()
