/* Nothing is written to a file that has merely taken descriptor 2, and nothing is lost. */
#include <unistd.h>

#include "tests/cli/cli.h"

/* The shell stays, and so keeps the pipe open that the program closes. */
static struct run *run_steps(enum way way, const char *steps)
{
    static const char *const starts[] = {[WAY_COMMAND] = "$0 $1",
                                         [WAY_DROP_IN] = "$1-drop-in",
                                         [WAY_LAYER] = "OPENCL_LAYERS=$LIBRARY $1"};
    return SCRIPT(text_format("%s %s; true", starts[way], steps),
                  .environment = LIST(text_format("LIBRARY=%s", library_path()),
                                      "CLTRACK_OPTIONS=on-misuse=refuse"));
}

static void expect_only_data(void)
{
    cr_expect_str_eq(file_text(scratch_path("data")), "data\n");
}

Test(standard_error, the_report_goes_to_the_first_one)
{
    EACH_WAY (way) {
        struct run *run = run_steps(way, "leak data-as-stderr");
        assert_reported(run, "leak: 1 buffer");
        expect_only_data();
    }
}

Test(standard_error, so_does_a_plain_line)
{
    for (enum way way = WAY_COMMAND; way <= WAY_DROP_IN; way++) {
        struct run *run = run_steps(way, "data-as-stderr no-files leak");
        assert_reported(run, "cltrack: ");
        expect_only_data();
    }
}

Test(standard_error, a_first_one_that_is_a_file_is_added_to)
{
    SCRIPT("echo before >log; $1-drop-in data-as-stderr leak 2>>log");
    char *log = file_text(scratch_path("log"));
    cr_expect(strstr(log, "before\n") == log && strstr(log, "SUMMARY"), "%s", log);
    expect_only_data();
}

Test(standard_error, a_layer_that_never_saw_it_writes_a_file_of_its_own)
{
    struct run *run = run_steps(WAY_LAYER, "pid data-as-stderr leak");
    char *path = last_resort_path(strtol(run->out, NULL, 10));
    char *log = file_text(path);
    unlink(path);
    cr_expect(log && strstr(log, "leak: 1 buffer"));
    expect_only_data();
}

Test(standard_error, one_that_is_redirected_on_purpose_gets_the_report)
{
    for (enum way way = WAY_DROP_IN; way <= WAY_LAYER; way++) {
        struct run *run = RUN(STEPS("leak", "redirect-stderr"), .way = way);
        assert_printed(run, "SUMMARY");
    }
    run_steps(WAY_LAYER, "misuse leak 2>log");
    cr_expect(strstr(file_text(scratch_path("log")), "SUMMARY"));
}
