"""Starts the machine's own Chromium, with its background traffic switched off."""

import shutil

from playwright.sync_api import Browser, Playwright

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def launch(playwright: Playwright) -> Browser:
    program = shutil.which("chromium") or shutil.which("google-chrome")
    return playwright.chromium.launch(executable_path=program, args=OFFLINE)
