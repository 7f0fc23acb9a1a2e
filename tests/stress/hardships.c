/* Processes and surroundings that a library inside them must outlast. */
#include "tests/support/findings.h"

#include <sys/resource.h>
#include <sys/stat.h>

#define LEAK_BYTES 77

#define HARDSHIP(way_in, ...)                                                                      \
    RUN(.program = "hardships", .way = (way_in), .arguments = LIST(__VA_ARGS__),                   \
        .options = LIST("exitcode=23"), .directory = scratch_path(""))

static void assert_leaks(const struct run *run, long long count)
{
    assert_status(run, 23);
    const json_t *leak = assert_finding(run, "leak", NULL);
    assert_frame(run, leak, "created.0", "created");
    assert_run(run, number_at(leak, "bytes") == count * LEAK_BYTES);
}

static void skip_if_sanitized(const char *reason)
{
#ifdef TEST_SANITIZED
    cr_skip_test("%s", reason);
#endif
    (void)reason;
}

Test(threads, may_create_objects_during_a_fork)
{
    skip_if_sanitized("a sanitizer's own locks may be held across the fork");
    struct run *run = RUN(.program = "processes", .arguments = LIST("fork_while_threads_create"));
    assert_status(run, 23);
    assert_run(run, json_array_size(json_at(run->report, "processes")) == 13);
    assert_run(run, number_at(assert_finding(run, "leak", NULL), "bytes") == 12);
    assert_run(run, count_objects(run, "use-after-fork", NULL) == 12);
    assert_run(run, count_findings(run, NULL, NULL) == 2);

    run = RUN(.program = "processes", .arguments = LIST("fork_while_threads_create"),
              .way = WAY_LAYER, .no_report = true);
    assert_status(run, 0);
    assert_run(run, text_count(run->err, "SUMMARY: 1 object leaked") == 12);
    assert_run(run, text_count(run->err, "SUMMARY: 0 objects leaked") == 1);
}

Test(threads, may_run_on_during_the_exit)
{
    EACH_WAY (way) {
        struct run *run = HARDSHIP(way, "exit_while_threads_run");
        assert_status(run, 23);
        assert_run(run, number_at(run->report, "summary.misuses") == 0);
        /* The context, the queue, the leak, and at most the buffer in hand of each thread. */
        long long leaks = count_objects(run, "leak", NULL);
        assert_run(run, leaks >= 3 && leaks <= 6);
    }
}

Test(threads, by_the_thousand_reuse_their_state)
{
    struct run *run = HARDSHIP(WAY_COMMAND, "thousands_of_short_threads");
    assert_clean(run);
    assert_run(run, number_at(run->report, "summary.objects_created") == 3002);
#ifndef TEST_SANITIZED
    /* State of its own for each thread would take a page or more. */
    const char *growth = strstr(run->out, "grew by ");
    assert_run(run, growth && strtol(growth + strlen("grew by "), NULL, 10) < 3000 * 4);
#endif
}

Test(threads, may_have_the_smallest_stack)
{
    skip_if_sanitized("a sanitizer needs larger stacks");
    EACH_WAY (way) {
        struct run *run = HARDSHIP(way, "smallest_stack");
        assert_leaks(run, 1);
        assert_finding(run, "double-release", "event");
    }
}

Test(threads, may_call_from_their_key_destructors)
{
    EACH_WAY (way)
        assert_leaks(HARDSHIP(way, "calls_from_a_thread_destructor"), 1);
}

Test(surroundings, descriptors_may_be_closed_and_reused)
{
    EACH_WAY (way) {
        struct run *run =
            HARDSHIP(way, "replace_all_descriptors", "hold_many", "release_twice", "leak");
        assert_leaks(run, 1);
        assert_reported(run, "double-release");
        assert_run(run, !strstr(run->err, "incomplete"));
        struct stat own_file;
        cr_assert(stat(scratch_path("own-file"), &own_file) == 0 && own_file.st_size == 0);
    }
}

Test(surroundings, the_directory_may_change_and_vanish)
{
    EACH_WAY (way) {
        const char *name = text_format("relative-%d.json", way);
        struct run *run = RUN(.program = "hardships", .arguments = LIST("change_directory", "leak"),
                              .way = way, .directory = scratch_path(""), .no_report = true,
                              .options = LIST("exitcode=23", text_format("json=%s", name)));
        run->report = json_load_file(scratch_path(name), 0, NULL);
        assert_leaks(run, 1);
    }
}

Test(surroundings, stderr_may_be_closed)
{
    EACH_WAY (way) {
        struct run *run = HARDSHIP(way, "close_stderr", "release_twice", "leak");
        remove(last_resort_path(run->pid));
        assert_leaks(run, 1);
        assert_finding(run, "double-release", "event");
        assert_run(run, !strstr(run->out, "SUMMARY"));
    }
}

Test(surroundings, a_full_disk_is_named_and_the_text_still_comes)
{
    EACH_WAY (way) {
        struct run *run = RUN(.program = "hardships", .arguments = LIST("leak"), .way = way,
                              .no_report = true, .options = LIST("exitcode=23", "json=/dev/full"));
        assert_run(run, run->status != 0 && !run->signal);
        assert_reported(run, "No space left on device");
        assert_reported(run, "SUMMARY: 1 object leaked");
    }
}

Test(limits, of_address_space_leave_the_program_running_and_the_report_honest)
{
    skip_if_sanitized("a sanitizer needs unlimited address space");
    EACH_WAY (way) {
        struct run *run = HARDSHIP(way, "leak", "limit_address_space", "hold_many");
        assert_status(run, 23);
        assert_reported(run, "incomplete");
        assert_reported(run, " 0 misuses");
        /* Without the command, the reporter has the same limit and may not start. */
        if (way == WAY_COMMAND)
            assert_leaks(run, 1);
    }
}

static rlim_t file_size_limit;

static void limit_file_size(void)
{
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){file_size_limit, file_size_limit});
}

Test(limits, of_file_size_kill_nobody)
{
    skip_if_sanitized("ThreadSanitizer writes a file of its own");
    const rlim_t limits[] = {0, 1 << 16, 1 << 20};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        file_size_limit = limits[i];
        EACH_WAY (way) {
            struct run *run =
                RUN(.program = "hardships", .arguments = LIST("leak", "hold_many"), .way = way,
                    .options = LIST("exitcode=23"), .no_report = true, .prepare = limit_file_size);
            assert_status(run, 23);
            assert_reported(run, "leaked");
        }
    }
}

Test(drivers, two_at_once_keep_their_own_functions)
{
    const char *twin = scratch_path("libtwin.so");
    assert_status(
        RUN(.program = "cp", .arguments = LIST(test_driver_path(), twin), .way = WAY_NONE), 0);
    scratch_file("one.icd", test_driver_path());
    scratch_file("two.icd", twin);
    EACH_WAY (way) {
        struct run *run =
            RUN(.program = "hardships", .arguments = LIST("one_buffer_on_each_platform"),
                .way = way, .options = LIST("exitcode=23"),
                .environment = LIST(text_format("OCL_ICD_VENDORS=%s", scratch_path(""))));
        assert_leaks(run, 2);
        assert_finding(run, NULL, NULL);
    }
}
