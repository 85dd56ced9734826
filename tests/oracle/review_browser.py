"""Headless Chromium on a `seep review` of our own."""
import contextlib
import os
import shutil

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.chrome.service import Service

from review_client import wait_for

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1280,900""".split()


class Browser:
    def __init__(self, folder):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS + [f"--user-data-dir={folder}/profile"] + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.add_experimental_option("prefs", {"download.default_directory": folder})
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.driver.quit()

    def open(self, url):
        self.driver.get("about:blank")
        self.driver.get_log("browser")
        self.driver.get(url)

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def texts(self, selector):
        return self.driver.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map(node => node.textContent)", selector)

    def text(self, selector):
        return wait_for(lambda: self.texts(selector), selector)[0]

    def shows(self, selector, part):
        wait_for(lambda: any(part in text for text in self.texts(selector)), f"{part!r} in {selector}")

    def press(self, *keys, holding=None):
        chain = webdriver.ActionChains(self.driver, duration=0)
        if holding:
            chain.key_down(holding).send_keys(*keys).key_up(holding).perform()
        else:
            chain.send_keys(*keys).perform()

    def click(self, selector, part=""):
        def attempt():
            with contextlib.suppress(StaleElementReferenceException, StopIteration):
                next(node for node in self.driver.find_elements("css selector", selector) if part in node.text).click()
                return True

        wait_for(attempt, f"{part!r} in {selector}")

    def emulate(self, width, height, scheme="light", scale=1):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                    {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": False})
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                    {"features": [{"name": "prefers-color-scheme", "value": scheme}]})

    def faults(self):
        """Uncaught errors, and whatever the Content-Security-Policy stopped."""
        return [entry["message"] for entry in self.driver.get_log("browser") if entry["source"] != "network"]
