/* Runs `hoard`, and checks the verdict on each of its leaks. */
#ifndef TESTS_REACHABILITY_VERDICTS_H
#define TESTS_REACHABILITY_VERDICTS_H

#include "tests/reachability/sizes.h"
#include "tests/support/findings.h"

#define HOARD(...)                                                                                 \
    .program = "hoard", .arguments = LIST(__VA_ARGS__),                                            \
    .environment = LIST(text_format("HOARDER=%s", program_path("libhoarder.so")))

#define ONLY_LOST_FAILS "exitcode=23", "no-error=reachable"

static inline void assert_verdicts(const struct run *run, long long kept_count,
                                   long long lost_count)
{
    size_t index;
    json_t *leak, *leaks = findings_of(run, "leak", NULL);
    json_array_foreach (leaks, index, leak) {
        long long count = number_at(leak, "count");
        bool is_kept = number_at(leak, "bytes") % KEPT_BYTES == 0;
        assert_run(run, number_at(leak, "reachable") == (is_kept ? count : 0));
    }
    assert_run(run, number_at(run->report, "summary.reachable_objects") == kept_count);
    assert_run(run, count_objects(run, "leak", NULL) == kept_count + lost_count);
}

/* The leaks are errors all the same, and the report says why. */
static inline void assert_no_verdict(const struct run *run, const char *gap)
{
    assert_status(run, 23);
    assert_run(run, !json_at(run->report, "summary.reachable_objects"));
    assert_run(run, strcmp(text_at(run->report, "processes.0.gaps.0"), gap) == 0);
    assert_reported(run, "--no-error=reachable");
    assert_run(run, !strstr(run->err, "incomplete"));
}

#endif
