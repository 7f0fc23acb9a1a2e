/* When the report is made, and what it says, however the process ends. */
#include "tests/support/findings.h"

#include <signal.h>

static struct run *end_by(const char *scenario, enum way way)
{
    const char *library = text_format("LATE_LIBRARY=%s", program_path("liblate_opened.so"));
    return RUN(.program = "endings", .arguments = LIST(scenario), .way = way,
               .options = LIST("exitcode=23"), .environment = LIST(library));
}

static void assert_one_buffer(const struct run *run, const char *id, const char *end)
{
    assert_finding(run, NULL, NULL);
    assert_frame(run, assert_finding(run, id, "buffer"), "created.0", "created");
    cr_assert_str_eq(text_at(run->report, "processes.0.end"), end);
}

Test(exit, statics_handlers_and_elf_destructors_may_all_release)
{
    EACH_WAY (way) {
        struct run *run = end_by("release_in_exit_code", way);
        assert_clean(run);
        cr_assert_eq(number_at(run->report, "summary.objects_created"), 10);
    }
}

Test(exit, a_handler_from_a_librarys_constructor_may_release)
{
#ifdef TEST_SANITIZED
    cr_skip_test("with LeakSanitizer, the report has to come before that one's");
#endif
    EACH_WAY (way)
        assert_clean(end_by("release_in_a_librarys_exit_handler", way));
}

Test(exit, code_may_leak_too)
{
    EACH_WAY (way)
        assert_one_buffer(end_by("leak_in_exit_code", way), "leak", "exit");
}

Test(exit, with_a_new_status_keeps_buffered_output)
{
    EACH_WAY (way) {
        struct run *run = end_by("leak_with_buffered_output", way);
        assert_status(run, 23);
        assert_printed(run, "still in the buffer");
        assert_one_buffer(run, "leak", "exit");
    }
}

Test(exit, keeps_the_programs_own_failure)
{
    EACH_WAY (way) {
        struct run *run = end_by("leak_and_fail", way);
        assert_status(run, 5);
        assert_one_buffer(run, "leak", "exit");
    }
}

Test(exit, by_the_end_of_the_last_thread_is_an_exit)
{
#ifdef TEST_SANITIZED
    cr_skip_test("a sanitizer's own thread outlives the main one");
#endif
    EACH_WAY (way)
        assert_one_buffer(end_by("leak_and_end_the_main_thread", way), "leak", "exit");
}

Test(abrupt_end, leaves_a_report_of_what_was_live)
{
    static const struct {
        const char *scenario;
        int signal;
    } ends[] = {{"crash", SIGSEGV}, {"get_killed", SIGKILL}, {"skip_exit_code", 0}};
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
        struct run *run = end_by(ends[i].scenario, WAY_COMMAND);
        assert_status(run, ends[i].signal ? 128 + ends[i].signal : 0);
        assert_one_buffer(run, "live", "abrupt");
        cr_assert_eq(number_at(run->report, "summary.errors"), 0);
    }
}

Test(fork, a_child_that_only_exits_reports_nothing)
{
    EACH_WAY (way) {
        struct run *run = RUN(.program = "processes", .arguments = LIST("child_only_exits"),
                              .way = way, .options = LIST("exitcode=23"));
        assert_clean(run);
        assert_run(run, text_count(run->err, "SUMMARY") == 1);
    }
}

Test(fork, a_child_whose_exit_code_only_releases_has_no_finding)
{
    assert_clean(RUN(.program = "processes", .arguments = LIST("child_only_releases")));
}

Test(fork, a_child_answers_only_for_its_own_objects)
{
    struct run *run = RUN(.program = "processes", .arguments = LIST("child_leaks"));
    assert_status(run, 23);
    assert_run(run, json_array_size(json_at(run->report, "processes")) == 2);
    assert_run(run, count_objects(run, "leak", NULL) == 2);
    assert_run(run, count_objects(run, "use-after-fork", NULL) == 1);
    assert_run(run, count_objects(run, NULL, NULL) == 3);
    assert_run(run, number_at(run->report, "summary.leaked_bytes") == 120);
}

Test(exec, ends_one_process_abruptly_and_tracks_the_next)
{
    struct run *run =
        RUN(.program = "processes", .arguments = LIST("become_another_program"),
            .environment = LIST(text_format("NEXT_PROGRAM=%s", program_path("leaks"))));
    assert_status(run, 23);
    cr_assert_str_eq(text_at(run->report, "processes.0.end"), "abrupt");
    cr_assert_str_eq(text_at(run->report, "processes.1.end"), "exit");
    assert_finding(run, "live", "buffer");
    assert_finding(run, "leak", "sub-buffer");
}
