/* Where the scan cannot be made, the program ends as usual and the report says why. */
#include "tests/reachability/verdicts.h"

#define GATED .options = LIST(ONLY_LOST_FAILS)

Test(giving_up, on_jemalloc_and_address_sanitizer)
{
    for (const char *const *program = LIST("leaks_jemalloc", "leaks_asan"); *program; program++)
        EACH_WAY (way)
            assert_no_verdict(
                RUN(.program = *program, .arguments = LIST("leak_mapping"), .way = way, GATED),
                "foreign-heap");
}

Test(giving_up, under_valgrind)
{
    assert_no_verdict(RUN(.program = "valgrind", .way = WAY_LAYER, GATED,
                          .arguments = LIST("-q", "--tool=none", program_path("hoard"), "global")),
                      "foreign-heap");
}

Test(giving_up, in_a_sandbox)
{
    assert_no_verdict(RUN(HOARD("global"), .options = LIST(ONLY_LOST_FAILS, "sandbox=always")),
                      "unscanned");
}

Test(giving_up, without_address_space)
{
    assert_no_verdict(RUN(HOARD("global", "no_address_space"), GATED), "unscanned");
}

Test(giving_up, at_the_time_limit)
{
    assert_no_verdict(
        RUN(HOARD("long_list", "dropped"), .options = LIST(ONLY_LOST_FAILS, "scan-limit=1")),
        "unscanned");
}

Test(giving_up, is_not_mentioned_when_nothing_leaked)
{
    struct run *run = RUN(HOARD("watch_for_children"), .options = LIST("sandbox=always"));
    assert_clean(run);
    assert_run(run, !json_at(run->report, "processes.0.gaps"));
}

Test(giving_up, is_not_mentioned_when_the_scan_is_off)
{
    struct run *run = RUN(HOARD("global"), .options = LIST(ONLY_LOST_FAILS, "scan-limit=0"));
    assert_status(run, 23);
    assert_run(run, !json_at(run->report, "summary.reachable_objects"));
    assert_run(run, !json_at(run->report, "processes.0.gaps"));
}
