/* Comparing two snapshots, and two builds. */
#include "report/diff.h"
#include "report/fingerprint.h"
#include "tests/report/forge.h"

struct site {
    uint64_t count;
    const char *words;
    uint64_t size; /* of each object, unless it is 100 */
    uint64_t kept_alive_bytes;
    enum {
        UNSCANNED,
        REACHABLE,
        LOST
    } state;
    const char *call; /* unless it is clCreateBuffer */
};

#define SITES(...) ((const struct site[]){__VA_ARGS__, {0}})
#define SITE(number, ...) {.count = (number), .words = __VA_ARGS__}

/* As after --error=growth --no-error=reachable. */
static const struct clt_options gate = {.errors = 1 << CLT_FINDING_GROWTH,
                                        .notes = (uint64_t)1 << CLT_WORD_REACHABLE};

static struct clt_report *report_with(unsigned id, uint64_t process, const struct site *sites)
{
    struct clt_report *report = kept(clt_report_new(&gate, NULL));
    clt_report_new_process(report)->identity = process;
    for (; sites->words; sites++) {
        struct clt_report_finding finding = buffers_from(id, sites->count, sites->words);
        if (sites->size)
            finding.bytes = sites->count * sites->size;
        if (sites->call)
            finding.stacks[CLT_ROLE_CREATED] = stack_of(sites->call, sites->words);
        if (sites->call && strstr(sites->call, "Program"))
            finding.kind = CLT_PROGRAM;
        finding.kept_alive_bytes = sites->kept_alive_bytes;
        finding.reachable = sites->state == REACHABLE ? sites->count : 0;
        finding.lost = sites->state == LOST ? sites->count : 0;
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
    struct clt_diff diff =
        diff_of(report_with(CLT_FINDING_LIVE, 1,
                            SITES(SITE(5, "pool@a.c:1"), SITE(1, "f@a.c:2"), SITE(9, "f@a.c:3"))),
                report_with(CLT_FINDING_LIVE, 1,
                            SITES(SITE(5, "pool@a.c:1"), SITE(3, "f@a.c:2"), SITE(9, "f@a.c:4"))));
    cr_assert(diff.count == 3 && diff.grown == 2 && diff.new_errors == 0);
    cr_assert(diff.changes[0].before.count == 0 && diff.changes[0].after.count == 9);
    cr_assert(diff.changes[1].before.bytes == 100 && diff.changes[1].after.bytes == 300);
    cr_assert(diff.changes[2].before.count == 9 && diff.changes[2].after.count == 0);
}

Test(diff, sees_no_change_in_lines_and_folders_that_moved)
{
    struct clt_diff diff = diff_of_builds(
        SITES(SITE(1, "f@/old/a.c:10 main@/old/m.c:5"), SITE(7, "f@/old/a.c:20 main@/old/m.c:5")),
        SITES(SITE(1, "f@/new/a.c:13 main@/new/m.c:9"), SITE(7, "f@/new/a.c:23 main@/new/m.c:9")));
    cr_assert_eq(diff.count, 0);
}

Test(diff, sees_no_change_where_one_line_moved_onto_another)
{
    cr_assert_eq(diff_of_builds(SITES(SITE(1, "f@a.c:10"), SITE(7, "f@a.c:11")),
                                SITES(SITE(1, "f@a.c:9"), SITE(7, "f@a.c:10")))
                     .count,
                 0);
}

Test(diff, names_the_new_leak_among_moved_ones)
{
    struct clt_diff diff =
        diff_of_builds(SITES(SITE(4, "f@a.c:10")), SITES(SITE(1, "f@a.c:8"), SITE(4, "f@a.c:12")));
    cr_assert(diff.count == 1 && diff.new_errors == 1);
    cr_assert_eq(clt_finding_stack(diff.changes[0].finding)->frames[0]->line, 8);
}

Test(diff, counts_more_of_an_old_error_or_one_elsewhere_as_new)
{
    cr_assert_eq(diff_of_builds(SITES(SITE(1, "f@a.c:1")), SITES(SITE(2, "f@a.c:1"))).new_errors,
                 1);
    cr_assert_eq(diff_of_builds(SITES(SITE(2, "f@a.c:1")), SITES(SITE(1, "f@a.c:1"))).new_errors,
                 0);
    cr_assert_eq(diff_of_builds(SITES(SITE(2, "f@a.c:1")), SITES(SITE(1, "g@a.c:1"))).new_errors,
                 1);
}

static size_t new_errors(struct site older, struct site newer)
{
    return diff_of_builds(SITES(older), SITES(newer)).new_errors;
}

#define AT(...) ((struct site)SITE(1, __VA_ARGS__))

static const char *fingerprint_at(const struct site *sites, size_t index)
{
    struct clt_report *report = report_with(CLT_FINDING_LEAK, 1, sites);
    struct clt_table fingerprints = {0};
    clt_fingerprints_add(&fingerprints, report);
    const char *text =
        text_format("%s", clt_fingerprint_of(&fingerprints, report->findings[index]));
    clt_table_clear(&fingerprints);
    return text;
}

Test(diff, and_fingerprints_know_an_unchanged_leak)
{
    const struct site pairs[][2] = {
        {SITE(1, "app::f(int)@/old/a.cpp:1 main@a.cpp:5"), SITE(1, "f@/new/a.cpp:7 main@a.cpp:9")},
        {SITE(1, "get@a.c:1 test_a@a.c:5"), SITE(1, "get@a.c:1 test_b@a.c:9")},
        {SITE(1, "@/x/libs.so.1:16 run@/x/libs.so.1:64"),
         SITE(1, "@/y/libs.so.2:24 run@/y/libs.so.2:96")},
        {SITE(1, "cold@/lib/b.so:1 f@a.py:1", .call = "clCreateProgramWithSource"),
         SITE(1, "warm@/lib/b.so:2 f@a.py:1", .call = "clCreateProgramWithBinary")},
        {SITE(1, "init@/lib/b.so:1 pthread_once@/lib/libc.so:1 test_a@a.c:5", .state = LOST),
         SITE(1, "init@/lib/b.so:1 pthread_once@/lib/libc.so:1 test_b@a.c:9", .state = LOST)},
    };
    for (size_t index = 0; index < sizeof pairs / sizeof *pairs; index++) {
        const struct site *older = SITES(pairs[index][0]), *newer = SITES(pairs[index][1]);
        cr_expect_eq(diff_of_builds(older, newer).count, 0, "pair %zu", index);
        cr_expect_str_eq(fingerprint_at(older, 0), fingerprint_at(newer, 0), "pair %zu", index);
    }
}

Test(diff, follows_a_leak_through_a_tail_call_and_a_librarys_cache)
{
    cr_expect_eq(new_errors(AT("make@a.c:1 f@a.c:5"), AT("f@a.c:5")), 0);
    cr_expect_eq(new_errors(AT("make@a.c:1 f@a.c:5"), AT("f@a.c:5", .size = 16)), 1);
    cr_expect_eq(new_errors(AT("cold@/lib/b.so:1 f@a.c:1"),
                            AT("warm@/lib/b.so:2 f@a.c:1", .call = "clCreateBufferWithProperties")),
                 0);
    struct site first = AT("get@/lib/b.so:1 test_a@a.c:1");
    cr_expect_eq(new_errors(first, AT("get@/lib/b.so:1 test_b@a.c:5")), 0);
    cr_expect_eq(new_errors(first, AT("get@/lib/b.so:1 test_b@a.c:5", .state = LOST)), 1);
    cr_expect_eq(new_errors(first, AT("other@/lib/b.so:2 test_b@a.c:5")), 1);
}

Test(diff, follows_a_part_of_a_cache_but_gives_no_credit_for_a_fixed_leak)
{
    cr_expect_eq(diff_of_builds(SITES(SITE(3, "get@a.c:1 a@a.c:5"), SITE(1, "get@a.c:1 b@a.c:6")),
                                SITES(SITE(2, "get@a.c:1 a@a.c:5"), SITE(2, "get@a.c:1 b@a.c:6")))
                     .count,
                 0);
    cr_expect_eq(diff_of_builds(SITES(SITE(1, "get@a.c:1 a@a.c:5"), SITE(1, "get@a.c:1 b@a.c:6")),
                                SITES(SITE(2, "get@a.c:1 c@a.c:7")))
                     .count,
                 0);
    cr_expect_eq(
        diff_of_builds(SITES(SITE(5, "make@a.c:1 f@a.c:5")), SITES(SITE(1, "make@a.c:1 g@a.c:6")))
            .new_errors,
        1);
    cr_expect_eq(diff_of_builds(SITES(SITE(1, "make@a.c:1 f@a.c:5")),
                                SITES(SITE(1, "make@a.c:1 f@a.c:5"), SITE(1, "make@a.c:1 g@a.c:6")))
                     .new_errors,
                 1);
}

Test(diff, fails_on_clearly_more_bytes)
{
    struct site old = AT("f@a.c:1", .size = 10000);
    cr_expect_eq(new_errors(old, AT("f@a.c:2", .size = 10900)), 0);
    cr_expect_eq(new_errors(old, AT("f@a.c:2", .size = 11100)), 1);
    cr_expect_eq(new_errors(old, AT("f@a.c:2", .size = 10000, .kept_alive_bytes = 1 << 20)), 1);
    cr_expect_eq(new_errors(old, AT("f@a.c:2", .size = 16)), 0);
}

Test(diff, keeps_two_sites_of_a_stripped_library_apart)
{
    struct site small = AT("@/x/libs.so:16 run@/x/libs.so:64", .size = 16);
    struct site big = AT("@/x/libs.so:32 run@/x/libs.so:72", .size = 1 << 28);
    cr_expect(new_errors(small, big) == 1 && new_errors(big, small) == 1);
    cr_expect_str_neq(fingerprint_at(SITES(small), 0), fingerprint_at(SITES(big), 0));
    big.size = small.size;
    cr_expect_str_neq(fingerprint_at(SITES(small, big), 0), fingerprint_at(SITES(small, big), 1));
}

Test(diff, fails_when_a_reachable_leak_is_lost)
{
    struct site reachable = AT("f@a.c:1", .state = REACHABLE), lost = AT("f@a.c:2", .state = LOST);
    cr_expect(new_errors(reachable, lost) == 1 && new_errors(lost, reachable) == 0);
    cr_expect_eq(new_errors(reachable, (struct site)SITE(9, "f@a.c:1", .state = REACHABLE)), 0);
}

Test(diff, fails_on_growth_only_where_there_was_none)
{
    struct clt_report *newer = report_with(CLT_FINDING_GROWTH, 2, SITES(SITE(900, "f@a.c:1")));
    static const struct {
        unsigned id;
        struct site site;
        size_t new_errors;
    } cases[] = {
        {CLT_FINDING_GROWTH, SITE(100, "f@a.c:1"), 0},
        {CLT_FINDING_GROWTH, SITE(100, "make@a.c:9 f@a.c:1"), 0},
        {CLT_FINDING_GROWTH, SITE(100, "g@a.c:1"), 1},
        {CLT_FINDING_LEAK, SITE(900, "f@a.c:1"), 0},
        {CLT_FINDING_LEAK, SITE(1, "f@a.c:1"), 1},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
        cr_expect_eq(
            diff_of(report_with(cases[index].id, 1, SITES(cases[index].site)), newer).new_errors,
            cases[index].new_errors, "case %zu", index);
}

Test(fingerprints, differ_in_a_report_and_take_no_more_callers_than_that_needs)
{
    const struct site *one =
        SITES(SITE(1, "make@a.c:1 get@a.c:5 test_a@a.c:20"),
              SITE(1, "make@a.c:1 get@a.c:6 test_a@a.c:20"), SITE(1, "make@a.c:1 f@a.c:9"),
              SITE(1, "main@a.c:30"), SITE(1, "main@b.c:30"));
    const struct site *two =
        SITES(SITE(1, "main@b.c:3"), SITE(1, "main@a.c:40"), SITE(1, "make@a.c:2 f@a.c:19"),
              SITE(1, "make@a.c:2 get@a.c:16 test_b@a.c:25"),
              SITE(1, "make@a.c:2 get@a.c:15 test_b@a.c:25"), SITE(1, "g@a.c:1"));
    for (size_t index = 0; index < 5; index++) {
        for (size_t other = 0; other < 6; other++)
            cr_expect_eq(strcmp(fingerprint_at(one, index), fingerprint_at(two, other)) == 0,
                         index + other == 4, "%zu and %zu", index, other);
    }
}
