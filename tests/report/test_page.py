"""The HTML page in headless Chromium."""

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
except ImportError:
    webdriver = None

MARKUP = "</script><!--<img src=x onerror=\"document.title='owned'\">&amp;"


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or shutil.which("chromium-browser")
    for flag in ("--headless=new", "--window-size=1400,900", "--disable-gpu",
                 "--disable-dev-shm-usage", "--disable-background-networking",
                 "--disable-component-update", "--no-proxy-server",
                 "--host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def many_findings(count):
    report = sample("least.json")
    report["findings"] = [
        {"id": "leak", "kind": "event" if index % 10 == 0 else "buffer", "call": "clCreateBuffer",
         "count": count - index, "bytes": 1000 + index,
         "stacks": {"created": [{"function": f"site_{index}_", "file": "a.c", "line": index + 1},
                                {"function": "main", "file": "main.c", "line": 9}]}}
        for index in range(count)]
    return report


@unittest.skipUnless(webdriver and shutil.which("chromedriver"),
                     "needs Selenium and Chromium: run scripts/install-packages browser")
class Page(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        # A script's error would be here, and so would a request that the page's policy stopped.
        self.assertEqual(self.browser.get_log("browser"), [])

    def show(self, report=None, status=23):
        if report:
            (self.scratch / "r.json").write_text(json.dumps(report))
            self.execute(COMMAND, "report", "--format=html", "--output=r.html", "r.json",
                         status=status)
        self.browser.get((self.scratch / "r.html").as_uri())

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.all(selector)[0].text

    def press(self, *keys):
        for key in keys:
            self.browser.switch_to.active_element.send_keys(key)

    def focused(self):
        return self.browser.switch_to.active_element.text

    def assert_no_markup_took_effect(self):
        self.assertEqual(self.all("img, b"), [])
        self.assertNotEqual(self.browser.title, "owned")

    def test_a_real_run_shows_its_source_and_its_names_as_text(self):
        self.execute(COMMAND, "--html=r.html", f"{JOB}-drop-in", "markup", status=23)
        self.show()
        self.assertIn("cl_mem tile = clCreateSubBuffer(", self.text("#detail .hit"))
        self.assertIn("</script><img src=x", self.text("#detail .facts"))
        self.assertIn('released buffer "<b>volume</b>" 1 MiB', self.text("#detail .tree"))
        self.assertIn("released context", self.text("#detail .tree .tree"))
        self.assert_no_markup_took_effect()

    def test_markup_anywhere_stays_text_in_every_view(self):
        text = json.dumps(sample())
        for word in ("saxpy", "tile 7", "volume", "make_tile", "src/io.c", "./app", "n0"):
            text = text.replace(word, json.dumps(MARKUP)[1:-1])
        self.show(json.loads(text))
        self.all("#rows tr")[2].click()
        self.assertIn(f"Kernel\n{MARKUP}", self.text("#detail .facts"))
        for view in ("findings", "ownership", "flame", "timeline", "processes"):
            self.all(f"#tab-{view}")[0].click()
            self.assertIn(MARKUP, self.text(f"#{view}"))
            self.assert_no_markup_took_effect()

    def test_a_second_object_shows_with_its_kind_and_stack(self):
        report = sample("least.json")
        frames = [{"function": "make_context", "file": "a.c", "line": 3}]
        report["findings"] = [{"id": "double-release", "count": 1, "other_kind": "context",
                               "calls": {"used": "clReleaseEvent", "other": "clCreateContext"},
                               "stacks": {"other": frames, "used": [{"function": "drop"}]}}]
        self.show(report)
        self.assertEqual([heading.text for heading in self.all("#detail h3")],
                         ["Released again by clReleaseEvent",
                          "Other object created by clCreateContext"])
        self.assertIn("Other object\ncontext", self.text("#detail .facts"))
        self.assertIn("make_context", self.text("#detail"))
        self.assertIn("drop", self.text("#rows tr"))

    def test_a_stack_leads_with_the_users_line_and_folds_the_rest(self):
        (self.scratch / "job.py").write_text("import pyopencl\nHELD.append(upload(x))\n")
        long = "void tiles::fill<std::vector<int, std::allocator<int> > >(int)"
        report = sample("least.json")
        report["findings"] = [{"id": "leak", "kind": "buffer", "count": 1, "bytes": 8, "stacks": {
            "created": [{"function": "create", "module": "/usr/lib/libvendor.so", "offset": 9},
                        {"function": "upload", "file": "/v/site-packages/gpu.py", "line": 7,
                         "language": "python"},
                        {"function": "keep", "file": "job.py", "line": 2, "language": "python"},
                        {"function": long, "file": "host.cpp", "line": 4}]}}]
        self.show(report)
        self.assertIn("keep job.py:2", self.text("#rows tr"))
        self.assertEqual(self.text("#detail .hit"), "HELD.append(upload(x))")
        self.assertIn("tiles::fill<...>(int) host.cpp:4", self.text("#detail"))
        self.assertNotIn("gpu.py", self.text("#detail"))
        self.assertEqual(self.text("#detail .folded"), "2 library frames")
        self.all("#detail .folded summary")[0].click()
        self.assertIn("upload /v/site-packages/gpu.py:7", self.text("#detail"))

    def test_a_mapping_only_may_keep_its_buffer_alive(self):
        report = sample()
        report["findings"][0]["kind"] = "mapping"
        self.show(report)
        self.assertIn("May keep alive", self.text("#detail"))
        self.assertIn("maybe 64 MiB", self.text("#rows tr"))
        self.assertRegex(self.text("#tiles"), r"by leaks\s+0 B\s*may keep 64 MiB alive")
        self.all("#tab-ownership")[0].click()
        self.assertIn("may keep alive:", self.text("#owners"))

    def test_5000_findings_sort_filter_and_zoom_by_keyboard(self):
        self.show(many_findings(5000))
        self.assertEqual(self.text("#matches"), "5,000 findings")
        self.press("/", Keys.ENTER, Keys.DOWN)
        self.assertIn("site_4998_", self.text("#detail"))

        self.press("/", "site_123_")
        self.assertEqual(self.text("#matches"), "1 of 5,000 findings")
        self.press(Keys.CONTROL + "a", Keys.BACKSPACE, Keys.TAB, Keys.TAB, "e")
        self.assertEqual(self.text("#matches"), "500 of 5,000 findings")
        self.press(Keys.TAB * 3)
        self.assertEqual(self.focused(), "Count")
        self.press(Keys.ENTER)
        self.assertIn("site_0_", self.text("#rows tr"))
        self.press("/", Keys.ENTER, Keys.END)
        self.assertIn("site_4990_", self.focused())

        self.all("#tab-findings")[0].send_keys(Keys.RIGHT, Keys.RIGHT)
        self.press(Keys.TAB * 4, Keys.DOWN, Keys.TAB, Keys.DOWN, Keys.DOWN)
        self.assertIn("thin frames", self.focused())
        self.press(Keys.ENTER, Keys.DOWN)
        self.assertRegex(self.text("#flame-status"), r"^site_0_: 5,000 objects")
        self.press(Keys.ESCAPE)
        self.assertEqual(self.focused(), "all")

    def test_the_timeline_reads_by_keyboard(self):
        self.show(sample())
        self.assertIn("incomplete", self.text("#warnings"))
        self.press(Keys.TAB, Keys.LEFT, Keys.LEFT, Keys.TAB, Keys.TAB, Keys.HOME)
        self.assertEqual(self.text("#charts .readout"), "1 KiB at 0.1 s")
        self.press(Keys.RIGHT)
        self.assertEqual(self.text("#charts .readout"), "64 MiB at 0.25 s")
        self.assertIn("load_volume", self.text("#peak"))

    def test_a_run_that_saw_nothing_says_so_in_every_view(self):
        self.execute(COMMAND, "--html=r.html", "true", status=0)
        self.show()
        for tab in self.all("[role=tab]"):
            tab.click()
            self.assertIn("no OpenCL call seen", self.text("#warnings"))
