"""The HTML page keeps the reader's place in its address."""

from browser import Keys, PageTest, many_findings
from harness import sample


class Place(PageTest):
    def state(self):
        controls = self.browser.execute_script(
            "return [...document.querySelectorAll('input, select')]"
            ".filter((each) => each.checkVisibility()).map((each) => each.value)")
        return controls, self.texts("[aria-selected=true], [aria-pressed=true], #matches, .row, "
                                    "#detail h2, #flames button")

    def test_a_reload_a_link_back_and_forward_all_return_to_it(self):
        self.show(sample())
        states = [self.state()]
        for act in (lambda: self.click(".row", "3 events"),
                    lambda: self.click("#sort-count"),
                    lambda: self.filter("main.c"),
                    lambda: self.click("#only-id option", "leak"),
                    lambda: self.click("#tab-flame"),
                    lambda: self.click("#weight option", "By count"),
                    lambda: self.click("#flames button", "main.c:120")):
            act()
            self.assertNotEqual(self.state(), states[-1])
            states.append(self.state())
        address = self.browser.current_url
        self.browser.refresh()
        self.assertEqual(self.state(), states[-1])
        for state in states[-2::-1]:
            self.browser.back()
            self.assertEqual(self.state(), state)
        for state in states[1:]:
            self.browser.forward()
            self.assertEqual(self.state(), state)
        self.browser.get("about:blank")
        self.browser.get(address)
        self.assertEqual(self.state(), states[-1])

    def test_sorting_filtering_and_other_views_keep_the_selection(self):
        self.show(sample())
        self.click(".row", "wrong-kind")
        self.click("#sort-size")
        self.filter("queue")
        self.assertIn("wrong-kind", self.selected())
        self.filter("saxpy")
        self.assertNotIn("wrong-kind", self.text("#detail"))
        self.press(Keys.ESCAPE)
        self.click("#tab-timeline")
        self.click("#tab-findings")
        self.assertIn("wrong-kind", self.selected())
        self.assertIn("wrong-kind", self.text("#detail h2"))

    def test_a_link_shows_a_finding_far_down_the_list(self):
        self.show(many_findings(1000))
        self.press(Keys.END, Keys.UP)
        self.until(lambda: self.browser.execute_script("return !pendingRewrite"))
        self.browser.refresh()
        self.assertIn("site_1_ ", self.selected())
        row, box = self.all(".row[aria-selected=true]")[0].rect, self.all("#list")[0].rect
        self.assertTrue(box["y"] < row["y"] < box["y"] + box["height"])

    def test_an_address_that_names_nothing_shows_the_start(self):
        self.show(sample())
        start = self.state()
        self.open("#view=constructor&sort=toString&finding=0&process=9&weight=x&zoom=%/x")
        self.assertEqual(self.state(), start)
        self.click("#tab-flame")
        self.assertRegex(self.text("#flame-status"), "^all: ")
