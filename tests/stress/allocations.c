/* Fails each of the tracker's allocations in turn. */
#include "tests/support/findings.h"

#define ALLOCATIONS_MAX 2000
/* So many runs in a row that are like the first show that the allocations have run out. */
#define UNHARMED_RUNS 12

static const char *const error_ids[] = {"leak", "double-release", "use-after-release", "wrong-kind",
                                        "stale-argument"};

static struct run *run_failing(const char *program, const char *const *scenarios, int nth)
{
    return RUN(.program = program, .arguments = scenarios,
               .options = LIST("exitcode=0", text_format("fail-alloc=%d", nth)));
}

/* Returns whether the failure showed. The program must go on, and nothing false may be reported. */
static bool check_against(const struct run *run, const struct run *whole)
{
    assert_status(run, 0);
    cr_assert_str_eq(run->out, whole->out, "%s", run_describe(run));
    bool admitted = strstr(run->err, "incomplete");
    for (size_t i = 0; i < sizeof error_ids / sizeof *error_ids; i++) {
        long long found = count_objects(run, error_ids[i], NULL);
        long long real = count_objects(whole, error_ids[i], NULL);
        assert_run(run, found == real || (admitted && found < real));
    }
    return admitted;
}

static void fail_each(const char *program, const char *const *scenarios)
{
    struct run *whole = run_failing(program, scenarios, ALLOCATIONS_MAX);
    assert_run(whole, !check_against(whole, whole));
    int last_harmed = 0;
    for (int nth = 1; nth <= last_harmed + UNHARMED_RUNS; nth++)
        if (check_against(run_failing(program, scenarios, nth), whole))
            last_harmed = nth;
    cr_assert_gt(last_harmed, UNHARMED_RUNS);
    cr_log_info("%s: allocation %d is the last whose failure shows", program, last_harmed);
}

Test(allocations, of_correct_handles)
{
    fail_each("correct_handles", NULL);
}

Test(allocations, of_correct_callbacks)
{
    fail_each("correct_callbacks", NULL);
}

Test(allocations, of_leaks)
{
    fail_each("leaks", NULL);
}

Test(allocations, of_misuse)
{
    fail_each("misuse", NULL);
}

Test(allocations, of_extensions)
{
    fail_each("extensions", NULL);
}
