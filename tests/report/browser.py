"""What the tests of the HTML page share: one headless Chromium, and reports to show in it."""

import atexit
import functools
import json
import os
import shutil
import unittest

from harness import COMMAND, JOB, CommandTest, sample

try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.common.by import By
    from selenium.webdriver.common.keys import Keys
    from selenium.webdriver.support.wait import WebDriverWait
except ImportError:
    webdriver = Keys = None

VIEWS = ("findings", "ownership", "flame", "timeline", "processes")

# With these, to open a page takes under half the processor time.
SPARING_FLAGS = (
    "--kiosk", "--process-per-site", "--disable-smooth-scrolling",
    "--disable-features=BackForwardCache,RenderDocument,SpareRendererForSitePerProcess,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton")


@functools.cache
def shared_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or shutil.which("chromium-browser")
    for flag in ("--headless=new", "--window-size=1400,900", "--disable-gpu",
                 "--disable-dev-shm-usage", "--disable-background-networking",
                 "--disable-component-update", "--no-proxy-server",
                 "--host-resolver-rules=MAP * ~NOTFOUND", *SPARING_FLAGS):
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    atexit.register(browser.quit)
    return browser


def stack(*names):
    """Frames from words such as "load:17", innermost first."""
    return [{"function": function, "file": "a.c", "line": int(line)}
            for function, line in (name.rsplit(":", 1) for name in names)]


def leak(*names, **fields):
    return {"id": "leak", "kind": "buffer", "call": "clCreateBuffer", "count": 1, "bytes": 1024,
            "stacks": {"created": stack(*names)}, **fields}


def process(pid, host="n0", command="./app", **fields):
    return {"pid": pid, "host": host, "command": command.split(), "end": "exit", **fields}


def report_of(*findings, processes=None):
    return {**sample("least.json"), "summary": {}, "findings": findings,
            "processes": processes or [process(4121)]}


def many_findings(count):
    return report_of(*(leak(f"site_{index}_:{index + 1}", "main:9", count=count - index,
                            bytes=100000 + index) for index in range(count)))


@unittest.skipUnless(webdriver and shutil.which("chromedriver"),
                     "needs Selenium and Chromium: run scripts/install-packages browser")
class PageTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.browser = shared_browser()
        self.resize(1400)

    def tearDown(self):
        # A script's error would be here, and so would a request that the page's policy stopped.
        self.assertEqual(self.browser.get_log("browser"), [])

    def resize(self, width, height=800):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def open(self, address=""):
        self.browser.get((self.scratch / "r.html").as_uri() + address)

    def convert(self, *files, status=23):
        self.execute(COMMAND, "report", "--format=html", "--output=r.html", *files, status=status)
        self.open()

    def show(self, report, status=23):
        (self.scratch / "r.json").write_text(json.dumps(report))
        self.convert("r.json", status=status)

    def show_run(self, scenario, status=23):
        self.execute(COMMAND, "--html=r.html", "--json=r.json", f"{JOB}-drop-in", scenario,
                     status=status)
        self.open()

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        """What the reader sees of each, with single spaces."""
        return [" ".join(text.split()) for text in self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".filter((each) => each.checkVisibility()).map((each) => each.innerText)", selector)]

    def text(self, selector):
        return self.texts(selector)[0]

    def click(self, selector, having=""):
        next(each for each in self.all(selector) if not having or having in each.text).click()

    def press(self, *keys):
        webdriver.ActionChains(self.browser, duration=0).send_keys(*keys).perform()

    def filter(self, words):
        self.browser.execute_script("document.activeElement.blur()")
        self.press("/", words)

    def focused(self):
        return " ".join(self.browser.switch_to.active_element.text.split())

    def selected(self):
        return self.text(".row[aria-selected=true]")

    def until(self, condition):
        WebDriverWait(self.browser, 30, poll_frequency=0.02).until(lambda _: condition())
