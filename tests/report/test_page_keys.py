"""The keys of the HTML page do what docs/reports.md says."""

from browser import Keys, PageTest, many_findings, process, report_of
from harness import sample


class Keyboard(PageTest):
    def assert_moves(self, *steps):
        """Each step is keys to press, and then a pattern for the text that has the focus."""
        for *keys, pattern in steps:
            self.press(*keys)
            self.assertRegex(self.focused(), pattern)

    def test_in_the_findings(self):
        self.show(sample())
        self.assert_moves(
            (Keys.DOWN, "^use-after-release"), (Keys.END, "^unknown-handle"),
            (Keys.HOME, "1 sub-buffer"), (Keys.ENTER, "still held a reference.*Created by"),
            (Keys.ESCAPE, "^leak 1 sub-buffer.*64 MiB$"), (Keys.ESCAPE, "^Findings$"),
            ("/", "queue", Keys.ENTER, "^use-after-release"))
        self.press("/", Keys.ESCAPE)
        self.assertEqual(self.text("#matches"), "11 findings")

    def test_among_the_views(self):
        self.show(sample())
        self.assert_moves((Keys.ESCAPE, Keys.END, "^Processes$"), (Keys.LEFT, "^Timeline$"),
                          (Keys.HOME, Keys.RIGHT, "^Ownership$"), (Keys.ENTER, "1 sub-buffer"))

    def test_in_the_ownership_tree(self):
        self.show(sample())
        self.open("#view=ownership")
        self.assert_moves((Keys.END, "^a released context"), (Keys.UP, "^a released buffer"))
        self.press(Keys.ENTER)
        self.assertEqual(self.texts("#owners h3"), ["Created by clCreateBuffer"])
        self.assert_moves((Keys.ESCAPE, "^a released buffer"))
        self.assertEqual(self.texts("#owners h3"), [])
        self.assert_moves((Keys.ESCAPE, "^Ownership$"), (Keys.DOWN, Keys.END, Keys.HOME, "^leak"))
        self.press(Keys.ENTER)
        self.assertIn("1 sub-buffer", self.text("#detail h2"))

    def test_in_the_flame_graph(self):
        self.show(many_findings(1000))
        self.open("#view=flame&weight=count")
        self.assert_moves((Keys.END, "thin frames$"), (Keys.HOME, "^all$"),
                          (Keys.DOWN, Keys.DOWN, Keys.ENTER, Keys.DOWN, "^site_0_"),
                          (Keys.RIGHT, Keys.ENTER, "^site_1_"))
        self.assertRegex(self.text("#flame-status"), r"^site_1_ a.c:2: 999 objects")
        self.assert_moves((Keys.TAB, "^leak 999 buffers"), (Keys.ESCAPE, "^site_1_"),
                          (Keys.ESCAPE, "^all$"), (Keys.ESCAPE, "^Flame graph$"))

    def test_in_the_timeline_where_a_new_size_keeps_the_focus(self):
        self.show(sample())
        self.open("#view=timeline")
        self.press(Keys.ENTER, Keys.HOME)
        self.assertEqual(self.text("#charts .readout"), "1 KiB at 0.1 s")
        self.resize(700)
        self.press(Keys.RIGHT)
        self.assertEqual(self.text("#charts .readout"), "64 MiB at 0.25 s")
        self.assert_moves((Keys.DOWN, Keys.DOWN, "^growth"), (Keys.END, "^64 MiB load_volume"),
                          (Keys.ENTER, Keys.DOWN, "^leak"), (Keys.ESCAPE, "^64 MiB load_volume"),
                          (Keys.ESCAPE, "^Timeline$"))

    def test_in_the_processes(self):
        self.show(report_of(processes=[process(rank + 1, rank=rank) for rank in range(175)]), 0)
        self.open("#view=processes")
        self.assert_moves((Keys.END, "^rank 174 "), (Keys.HOME, Keys.DOWN, "^rank 1 "),
                          (Keys.ESCAPE, "^Processes$"))
        self.click("#processes .more", "Show more")
        self.assertRegex(self.focused(), "^rank 50 ")
        self.press(Keys.ENTER)
        self.assertIn("process=50", self.browser.current_url)

    def test_a_long_list_shows_a_stretch_and_more_keeps_the_focus(self):
        self.show(many_findings(2000))
        self.click("#list .more", "Show more")
        self.assert_moves((Keys.DOWN, "site_1948_"), (Keys.END, "site_0_"))
        self.assertEqual(len(self.all(".row")), 50)
        self.click("#list .more", "Show earlier")
        self.assertIn("site_50_", self.focused())
        self.assert_moves(("/", "site_123_", Keys.ENTER, "site_123_"))
        self.assertEqual(self.text("#matches"), "1 of 2000 findings")

    def test_a_heading_sorts_both_ways_and_then_not_at_all(self):
        self.show(many_findings(3))
        self.press("/", Keys.TAB * 6)
        self.assertEqual(self.focused(), "Count")
        for counts in (["3", "2", "1"], ["1", "2", "3"]):
            self.press(Keys.ENTER)
            self.assertEqual(self.texts(".row .count"), counts)
        self.press(Keys.ENTER)
        self.assertEqual(self.all("[aria-pressed=true]"), [])
