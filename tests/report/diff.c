/* Comparing two snapshots, and two builds. */
#include "report/diff.h"
#include "tests/report/forge.h"

struct site {
    uint64_t count;
    const char *words;
};

#define SITES(...) ((const struct site[]){__VA_ARGS__, {0}})

static struct clt_report *report_with(unsigned id, uint64_t process, const struct site *sites)
{
    struct clt_report *report = kept(clt_report_new(NULL, NULL));
    clt_report_new_process(report)->identity = process;
    for (; sites->words; sites++) {
        struct clt_report_finding finding = buffers_from(id, sites->count, sites->words);
        clt_report_absorb(report, &finding);
    }
    return report;
}

static struct clt_diff diff_of(const struct clt_report *older, const struct clt_report *newer)
{
    struct clt_diff diff = clt_report_diff(older, newer);
    kept(diff.changes);
    return diff;
}

static struct clt_diff diff_of_builds(const struct site *older, const struct site *newer)
{
    return diff_of(report_with(CLT_FINDING_LEAK, 1, older),
                   report_with(CLT_FINDING_LEAK, 2, newer));
}

Test(diff, shows_what_grew_between_snapshots_largest_first)
{
    struct clt_diff diff = diff_of(
        report_with(CLT_FINDING_LIVE, 1, SITES({5, "pool@a.c:1"}, {1, "f@a.c:2"}, {9, "f@a.c:3"})),
        report_with(CLT_FINDING_LIVE, 1, SITES({5, "pool@a.c:1"}, {3, "f@a.c:2"}, {9, "f@a.c:4"})));
    cr_assert(diff.count == 3 && diff.grown == 2 && diff.new_errors == 0);
    cr_assert(diff.changes[0].before.count == 0 && diff.changes[0].after.count == 9);
    cr_assert(diff.changes[1].before.bytes == 100 && diff.changes[1].after.bytes == 300);
    cr_assert(diff.changes[2].before.count == 9 && diff.changes[2].after.count == 0);
}

Test(diff, sees_no_change_in_lines_and_folders_that_moved)
{
    struct clt_diff diff = diff_of_builds(
        SITES({1, "f@/old/a.c:10 main@/old/m.c:5"}, {7, "f@/old/a.c:20 main@/old/m.c:5"}),
        SITES({1, "f@/new/a.c:13 main@/new/m.c:9"}, {7, "f@/new/a.c:23 main@/new/m.c:9"}));
    cr_assert_eq(diff.count, 0);
}

Test(diff, sees_no_change_where_one_line_moved_onto_another)
{
    cr_assert_eq(diff_of_builds(SITES({1, "f@a.c:10"}, {7, "f@a.c:11"}),
                                SITES({1, "f@a.c:9"}, {7, "f@a.c:10"}))
                     .count,
                 0);
}

Test(diff, names_the_new_leak_among_moved_ones)
{
    struct clt_diff diff =
        diff_of_builds(SITES({4, "f@a.c:10"}), SITES({1, "f@a.c:8"}, {4, "f@a.c:12"}));
    cr_assert(diff.count == 1 && diff.new_errors == 1);
    cr_assert_eq(clt_finding_stack(diff.changes[0].finding)->frames[0]->line, 8);
}

Test(diff, counts_more_of_an_old_error_or_one_elsewhere_as_new)
{
    cr_assert_eq(diff_of_builds(SITES({1, "f@a.c:1"}), SITES({2, "f@a.c:1"})).new_errors, 1);
    cr_assert_eq(diff_of_builds(SITES({2, "f@a.c:1"}), SITES({1, "f@a.c:1"})).new_errors, 0);
    cr_assert_eq(diff_of_builds(SITES({2, "f@a.c:1"}), SITES({1, "g@a.c:1"})).new_errors, 1);
}
