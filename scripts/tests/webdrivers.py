"""Starts the machine's own Firefox or WebKit under Selenium. Playwright drives neither."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from pyvirtualdisplay.display import Display
from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver


def program(*names: str) -> str:
    """Selenium would download any program whose path it is not given."""
    for name in names:
        if path := shutil.which(name):
            return path
    raise FileNotFoundError(f"{names[0]} is not on PATH; .ci/run shows how to install it")


@contextmanager
def firefox() -> Iterator[WebDriver]:
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit() -> Iterator[WebDriver]:
    """WebKitGTK has no headless mode, so it gets a virtual screen."""
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    with (
        Display(size=(1400, 900)),
        webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver,
    ):
        yield driver
