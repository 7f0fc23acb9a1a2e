"""Every view of the HTML page leads to a finding, and can be read at any width."""

from browser import VIEWS, PageTest, leak, process, report_of, stack
from harness import sample

# Shows a view, and gives the text of each element that is clipped or lies outside the window.
# Source lines scroll, and the heading and the flame graph's frames have their text in a title.
CUT_OFF = """
document.getElementById(`tab-${arguments[0]}`).click();
return [...document.body.querySelectorAll("*")].filter((each) =>
  each.checkVisibility() && !each.closest("pre, svg, select, .plot, #subject code, #flames > *") &&
  (each.getBoundingClientRect().right > document.documentElement.clientWidth ||
   each.scrollWidth > each.clientWidth + 1 && each.clientWidth > 0 ||
   each.matches(".whole") && each.getClientRects().length > 1)).map((each) => each.innerText)
"""


class Views(PageTest):
    def setUp(self):
        super().setUp()
        (self.scratch / "src").mkdir()
        for name in ("io.c", "tiles.c", "main.c"):
            lines = (f"line_{number}_of_{name}\n" for number in range(1, 200))
            (self.scratch / "src" / name).write_text("".join(lines))

    def assert_leads_to(self, selector, headline):
        self.click(f"{selector} .finding-link")
        self.assertIn(headline, self.text("#detail h2"))
        self.assertIn(headline, self.focused())

    def test_the_timeline_shows_the_sites_that_grow(self):
        self.show(sample())
        self.click("#tab-timeline")
        self.assertRegex(self.text("#growth .measure"),
                         r"^\+200 growth .* main src/main.c:105 in rank 0$")
        self.assert_leads_to("#growth", "400 events")

    def test_the_timeline_leaves_out_an_empty_chart(self):
        self.show(report_of(processes=[process(1, timeline=[[0.1, 1, 0], [0.2, 5, 0]])]), status=0)
        self.click("#tab-timeline")
        self.assertEqual(self.texts(".chart h3"), ["Objects held5 at 0.2 s"])

    def test_a_row_of_the_peak_opens_its_stack_and_findings(self):
        self.show(sample())
        self.open("#view=timeline&id=growth")
        self.click("#peak summary", "load_volume")
        self.assertIn("64 MiB load_volume src/io.c:17", self.text("#peak summary"))
        self.assertEqual(self.texts("#peak .hit"), ["line_17_of_io.c"])
        self.assert_leads_to("#peak", "1 sub-buffer")

    def test_a_flame_frame_has_its_line_and_opens_its_stack_and_findings(self):
        self.show(sample())
        self.click("#tab-flame")
        self.assertIn("make_tile tiles.c:41", self.texts("#flames button"))
        self.click("#flames button", "make_tile")
        self.assertEqual(self.texts("#flame-detail .hit"), ["line_41_of_tiles.c"])
        self.assertIn("main src/main.c:88", self.texts("#flame-detail .frames .site"))
        self.assert_leads_to("#flame-detail", "1 sub-buffer")

    def test_a_kept_alive_node_has_its_line_and_opens_its_stack(self):
        self.show(sample())
        self.click("#tab-ownership")
        self.assertIn("load_volume src/io.c:17", self.text("#owners summary"))
        self.click("#owners summary")
        self.assertEqual(self.texts("#owners .hit"), ["line_17_of_io.c"])
        self.assert_leads_to("#owners", "1 sub-buffer")

    def test_a_process_shows_its_errors_and_filters_by_itself(self):
        self.show(sample())
        self.click("#tab-processes")
        self.assertEqual(self.texts(".counts"), ["6 errors 3 notes", "2 errors 1 note"])
        self.click(".process", "rank 1")
        self.assertEqual(self.text("#matches"), "3 of 11 findings")
        self.assertIn("use-after-release", self.focused())
        self.assertIn("of all its processes", self.text("#sums"))
        self.click("#tab-timeline")
        self.assertIn("those of rank 1", self.text("#charted"))

    def test_sites_that_end_in_one_function_are_told_apart(self):
        misuse = {"id": "use-after-release", "kind": "buffer", "count": 1}
        self.show(report_of(
            leak("alloc:1", "wrap:2", "left:3", "main:9"),
            leak("alloc:1", "wrap:2", "right:4", "main:9"),
            leak("alone:5", "main:9"),
            *({**misuse, "stacks": {"used": stack("run:6"), "released": stack(name)}}
              for name in ("early:7", "late:8"))))
        self.assertEqual(self.texts(".row .site"), [
            "alloc a.c:1 \u2190 left a.c:3", "alloc a.c:1 \u2190 right a.c:4", "alone a.c:5",
            "run a.c:6", "early a.c:7", "run a.c:6", "late a.c:8"])

    def test_nothing_is_cut_off_from_390_to_1920_pixels(self):
        report = sample()
        first = report["findings"][0]
        first.update(bytes=147456000, count=1234567)
        first["stacks"]["created"][0].update(
            function="imaging::reconstruction::FilteredBackProjection::allocate_sinogram_buffer",
            file="libraries/imaging/reconstruction/filtered_back_projection.cpp")
        self.show(report)
        for width in (390, 700, 1010, 1280, 1920):
            self.resize(width)
            for view in VIEWS[::-1]:
                self.assertEqual(self.browser.execute_script(CUT_OFF, view), [], (width, view))
            self.assertRegex(self.selected(), r"\(140.6 MiB\).*_buffer .*projection.cpp:41")

    def test_in_a_narrow_window_a_click_brings_the_detail_into_view(self):
        self.resize(390)
        self.show(sample())
        top_of = "return document.querySelector(arguments[0]).getBoundingClientRect().top"
        self.click(".row", "use-after-release")
        self.assertTrue(0 <= self.browser.execute_script(top_of, "#detail h2") < 400)
        self.click("#detail .back")
        self.assertIn("use-after-release", self.focused())
        self.assertTrue(0 <= self.browser.execute_script(top_of, ":focus") < 800)
