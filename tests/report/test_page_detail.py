"""What the HTML page shows of one finding."""

import json

from browser import VIEWS, PageTest, leak, report_of, stack
from harness import sample

MARKUP = "</script><!--<img src=x onerror=\"document.title='owned'\">&amp;"


class Detail(PageTest):
    def assert_no_markup_took_effect(self):
        self.assertEqual(self.all("img, b"), [])
        self.assertNotEqual(self.browser.title, "owned")

    def test_a_real_run_shows_its_source_and_its_names_as_text(self):
        self.show_run("markup")
        self.assertIn("cl_mem tile = clCreateSubBuffer(", self.text("#detail .hit"))
        self.assertIn("</script><img src=x", self.text("#detail .facts"))
        self.assertIn('released buffer "<b>volume</b>" (1 MiB)', self.text("#detail .tree"))
        self.assertIn("released context", self.text("#detail .tree .tree"))
        self.assert_no_markup_took_effect()

    def test_markup_and_control_characters_stay_text_in_every_view(self):
        text = json.dumps(sample())
        for word in ("saxpy", "tile 7", "volume", "make_tile", "src/io.c", "./app", "n0"):
            text = text.replace(word, json.dumps(MARKUP + "\u202e")[1:-1])
        self.show(json.loads(text))
        self.click(".row", "3 events")
        self.assertIn(f'Kernel "{MARKUP}\\xe2\\x80\\xae"', self.text("#detail .facts"))
        for view in VIEWS:
            self.click(f"#tab-{view}")
            self.assertIn(MARKUP, self.text(f"#{view}"))
            self.assertNotIn("\u202e", self.text("body"))
            self.assert_no_markup_took_effect()

    def test_a_race_sets_its_two_calls_side_by_side_with_the_cause_and_the_fix(self):
        self.resize(1920)
        self.show(report_of({
            "id": "race", "count": 1, "cause": "both write bytes 0 to 63",
            "calls": {"used": "clEnqueueWriteBuffer", "other": "clEnqueueFillBuffer"},
            "stacks": {"used": stack("upload:5"), "other": stack("clear:8")}}))
        self.assertIn("upload a.c:5 races with clear a.c:8", self.selected())
        self.assertEqual(self.texts(".side"), ["Enqueued by clEnqueueWriteBuffer upload a.c:5",
                                               "Races with clEnqueueFillBuffer clear a.c:8"])
        self.assertEqual(len({side.location["y"] for side in self.all(".side")}), 1)
        self.assertRegex(self.text(".facts"), "^Cause both write bytes 0 to 63 Fix Order the two")

    def test_a_mismatch_sets_each_object_with_its_context(self):
        roles = ("used", "created", "context", "other", "other_context")
        self.show(report_of({
            "id": "context-mismatch", "kind": "buffer", "other_kind": "queue", "count": 1,
            "stacks": {role: stack(f"{role}_site:1") for role in roles}}))
        self.assertEqual(self.texts(".side:first-child .site"),
                         ["created_site a.c:1", "context_site a.c:1"])
        self.assertEqual(self.texts(".side:last-child .site"),
                         ["other_site a.c:1", "other_context_site a.c:1"])
        self.assertEqual(self.texts("#detail > .stack .site"), ["used_site a.c:1"])
        self.assertIn("Other object queue", self.text(".facts"))

    def test_failed_and_interrupted_calls_are_named_in_the_list(self):
        self.show(report_of(
            {"id": "failed-call", "call": "clSetKernelArg", "error_code": -51, "count": 1,
             "stacks": {"used": stack("bind:3")}},
            {"id": "interrupted-call", "call": "clFinish", "count": 2,
             "stacks": {"used": stack("wait:4")}}), status=0)
        self.assertEqual(self.texts(".what"), [
            "interrupted-call note 2 threads inside clFinish wait a.c:4",
            "failed-call note clSetKernelArg returned CL_INVALID_ARG_SIZE (-51) bind a.c:3"])

    def test_lost_leaks_are_told_from_reachable_ones(self):
        self.show(report_of(leak("cache:1", reachable=1), leak("drop:2", count=3, reachable=1),
                            leak("unscanned:3")))
        self.assertEqual(self.texts(".what"), [
            "leak 3 buffers (1 KiB) never released lost drop a.c:2",
            "leak 1 buffer (1 KiB) never released unscanned a.c:3",
            "leak 1 buffer (1 KiB) never released, but still reachable cache a.c:1"])
        self.assertIn("Still reachable 1 of them", self.text(".facts"))
        self.assertIn("5 objects, 2 still reachable", self.text("#tiles"))

    def test_a_stack_leads_with_the_users_line_and_folds_the_rest(self):
        (self.scratch / "job.py").write_text("import pyopencl\nHELD.append(upload(x))\n")
        long = "void tiles::fill<std::vector<int, std::allocator<int> > >(int)"
        self.show(report_of(leak(stacks={"created": [
            {"function": "create", "module": "/usr/lib/libvendor.so", "offset": 9},
            {"function": "upload", "file": "/v/site-packages/gpu.py", "line": 7,
             "language": "python"},
            {"function": "keep", "file": "job.py", "line": 2, "language": "python"},
            {"function": "app.Job.run", "file": "app/Job.java", "line": 6, "language": "java"},
            {"function": long, "file": "host.cpp", "line": 4}]})))
        self.assertIn("keep job.py:2", self.selected())
        self.assertEqual(self.text("#detail .hit"), "HELD.append(upload(x))")
        self.assertEqual(self.texts("#detail .site"), [
            "2 library frames of upload", "keep job.py:2 Python", "app.Job.run app/Job.java:6 Java",
            "tiles::fill<...>(int) host.cpp:4"])
        self.click("#detail .folded summary")
        self.assertEqual(self.texts(".folded li"), ["create (libvendor.so+0x9)",
                                                    "upload /v/site-packages/gpu.py:7 Python"])

    def test_every_retaining_site_is_shown_once(self):
        self.show(sample())
        self.click(".row", "3 events")
        self.assertEqual(self.texts("#detail h3"), [
            "Created by clEnqueueNDRangeKernel", "Retained by clRetainEvent",
            "Also retained by clRetainEvent"])

    def test_a_mapping_only_may_keep_its_buffer_alive(self):
        report = sample()
        report["findings"][0]["kind"] = "mapping"
        self.show(report)
        self.assertIn("May keep alive", self.text("#detail"))
        self.assertIn("64 MiB maybe", self.selected())
        self.assertIn("by leaks 0 B may keep 64 MiB alive", self.text("#tiles"))
        for view in ("ownership", "flame"):
            self.click(f"#tab-{view}")
            self.assertIn("may keep alive", self.text(f"#{view}"))
