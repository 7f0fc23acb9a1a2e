/* What a generated rule hides, and what its limits let through. */
#include <stdlib.h>

#include "report/json/read.h"
#include "tests/report/forge.h"

#define LEAK(count, words) buffers_from(CLT_FINDING_LEAK, count, words)
#define TWICE(count, words) buffers_from(CLT_FINDING_DOUBLE_RELEASE, count, words)

/* The report of one process that has these findings. */
#define PROCESS(rules, ...)                                                                        \
    process_with(rules, (struct clt_report_finding[]){__VA_ARGS__},                                \
                 sizeof((struct clt_report_finding[]){__VA_ARGS__}) /                              \
                     sizeof(struct clt_report_finding))
#define RULES_FOR(...) render(PROCESS("", __VA_ARGS__), CLT_FORMAT_SUPPRESSIONS, 0)
#define SHOWN(rules, ...) PROCESS(rules, __VA_ARGS__)->finding_count

static struct clt_report *process_with(const char *rules, const struct clt_report_finding *findings,
                                       size_t count)
{
    struct clt_report *report = kept(clt_report_new(NULL, rules_of(rules)));
    clt_report_new_process(report);
    struct clt_report_finding **added = kept(clt_report_absorb_all(report, findings, count));
    for (size_t index = 0; index < count; index++)
        clt_finding_add_process(added[index], 0);
    return report;
}

Test(generated_rules, say_where_they_came_from_and_outlast_lines_folders_and_offsets)
{
    char *rules = RULES_FOR(LEAK(2, "@/usr/lib/a.so:1 tile@src/tiles.c:41 main@src/main.c:88"));
    cr_assert_str_eq(rules, "# 2 buffers (200 B) never released, at tile src/tiles.c:41\n"
                            "leak buffer count=2 bytes=200: clCreateBuffer\n"
                            "  < tile in tiles.c\n  < main in main.c\n\n");
    cr_assert_eq(SHOWN(rules, LEAK(2, "tile@/b/tiles.c:50 main@/b/main.c:9")), 0);
    cr_assert_eq(SHOWN(rules, LEAK(1, "tile@/bin/app:50 main@/bin/app:9")), 0);
    rules = RULES_FOR(LEAK(1, "@/w/libx.so.1:16 @/w/libx.so.1:32 main@a.c:1"));
    cr_assert_eq(SHOWN(rules, LEAK(1, "@/v/libx.so.2:48 main@a.c:1")), 0);
}

Test(generated_rules, hide_no_other_caller_file_call_or_kind)
{
    char *rules = RULES_FOR(LEAK(1, "alloc@a.c:1 first@a.c:2 main@a.c:3"));
    cr_assert_eq(SHOWN(rules, LEAK(1, "alloc@a.c:1 second@a.c:2 main@a.c:3")), 1);
    cr_assert_eq(SHOWN(rules, LEAK(1, "alloc@a.c:1 first@a.c:2 main@b.c:3")), 1);
    struct clt_report_finding other = LEAK(1, "alloc@a.c:1 first@a.c:2 main@a.c:3");
    other.kind = CLT_IMAGE;
    cr_assert_eq(SHOWN(rules, other), 1);
    other.kind = CLT_BUFFER;
    other.stacks[CLT_ROLE_CREATED] =
        stack_of("clCreateBufferWithProperties", "alloc@a.c:1 first@a.c:2 main@a.c:3");
    cr_assert_eq(SHOWN(rules, other), 1);
}

Test(generated_rules, show_everything_and_say_why_when_more_is_leaked)
{
    char *rules = RULES_FOR(LEAK(1, "main@a.c:1"));
    struct clt_report *report = PROCESS(rules, LEAK(1, "main@a.c:1"), LEAK(1, "main@a.c:2"));
    cr_assert(report->finding_count == 2 && report->suppressed == 0);
    assert_has(render(report, CLT_FORMAT_TEXT, CLT_TEXT_QUIET),
               ":2: one process has count=2 (limit 1) and bytes=200 (limit 100), so all of it");
    struct clt_report_finding larger = LEAK(1, "main@a.c:1");
    larger.bytes = 256 << 20;
    assert_has(render(PROCESS(rules, larger), CLT_FORMAT_TEXT, 0), "has bytes=256MiB (limit 100),");
}

Test(generated_rules, allow_for_tail_calls_only_where_the_sums_agree)
{
    struct clt_report_finding own = LEAK(1, "main@a.c:1"),
                              first = LEAK(2, "first@a.c:8 main@a.c:2"),
                              second = LEAK(4, "second@a.c:9 main@a.c:3");
    struct clt_report_finding optimised = LEAK(6, "main@a.c:2");
    cr_assert_eq(SHOWN(RULES_FOR(first, second), LEAK(2, "main@a.c:2")), 0);
    cr_assert_eq(SHOWN(RULES_FOR(own, first, second), own, optimised), 0);
    cr_assert_eq(SHOWN(RULES_FOR(own, optimised), own, first, second), 0);

    cr_assert_eq(SHOWN(RULES_FOR(own, first, second), own, LEAK(7, "main@a.c:2")), 2);
    cr_assert_eq(SHOWN(RULES_FOR(optimised), first), 1);
    struct clt_report *report = PROCESS(RULES_FOR(own), LEAK(1, "new@a.c:5 main@a.c:2"), own);
    cr_assert_eq(report->finding_count, 1);
    cr_assert_eq(clt_finding_stack(report->findings[0])->depth, 2);
    cr_assert_eq(SHOWN(RULES_FOR(LEAK(1, "run@a.py:1")), LEAK(1, "new@a.py:5 run@a.py:2")), 1);
}

Test(generated_rules, limit_the_lines_of_misuse_and_not_its_times_nor_growth)
{
    char *rules = RULES_FOR(TWICE(3, "main@a.c:1"));
    assert_has(rules, "\ndouble-release buffer sites=1: ");
    cr_assert_eq(SHOWN(rules, TWICE(500, "main@a.c:1")), 0);
    cr_assert_eq(SHOWN(rules, TWICE(1, "main@a.c:1"), TWICE(1, "main@a.c:2")), 2);
    struct clt_report_finding growth = buffers_from(CLT_FINDING_GROWTH, 9, "main@a.c:1");
    growth.is_error = true;
    assert_has(RULES_FOR(growth), "\ngrowth buffer: ");
}

Test(generated_rules, allow_each_process_what_the_worst_one_had)
{
    struct clt_report *job = PROCESS("", LEAK(1, "main@a.c:1"));
    clt_report_merge(job, PROCESS("", LEAK(5, "main@a.c:1")));
    char *error = NULL, *json = render(job, CLT_FORMAT_JSON, 0);
    json_auto_t *root = clt_json_parse("job", json, strlen(json), &error);
    struct clt_report *stored = kept(clt_report_of_json("job", root, &error));
    char *rules = render(stored, CLT_FORMAT_SUPPRESSIONS, 0);
    assert_has(rules, " count=5 bytes=500: ");

    struct clt_report *again = kept(clt_report_new(NULL, rules_of(rules)));
    clt_report_merge(again, stored);
    for (uint64_t count = 4; count <= 6; count++)
        clt_report_merge(again, PROCESS("", LEAK(count, "main@a.c:1")));
    cr_assert(again->suppressed == 15 && clt_report_totals(again).leaked_objects == 6);
    struct clt_report *by_the_mean = kept(clt_report_new(NULL, rules_of("leak count=3:main")));
    clt_report_merge(by_the_mean, stored);
    cr_assert_eq(by_the_mean->suppressed, 0);
}

Test(generated_rules, are_a_comment_where_no_stack_tells)
{
    struct clt_report_finding wide[] = {clt_finding_blank(CLT_FINDING_LEAK, CLT_BUFFER),
                                        LEAK(1, ""), LEAK(1, "start@/lib/libc.so.6:1"),
                                        LEAK(1, "Buffer@/usr/include/CL/opencl.hpp:9"),
                                        LEAK(1, "@/usr/lib/_cl.so:1 @/usr/bin/python3:1")};
    for (size_t index = 0; index < sizeof wide / sizeof *wide; index++) {
        assert_has(RULES_FOR(wide[index]), "\n# No rule is written");
        assert_lacks(RULES_FOR(wide[index]), "\nleak");
    }
    assert_has(RULES_FOR(LEAK(1, "worker@/usr/lib/libx.so:1")), "\n  < worker\n");
}

Test(generated_rules, read_back_whatever_the_names)
{
    const char *const names[] = {
        "a\nb\xff$ ", " a in b in",
        "a # b",      "#",
        "...",        "\\x41",
        "\xc2\xa0",   text_format("%0*d", 2 * CLT_SUPPRESSIONS_MAX_LINE, 0)};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        struct clt_report_finding leak =
            LEAK(1, text_format("%s@%s.py:1", names[index], names[index]));
        cr_expect_eq(SHOWN(RULES_FOR(leak), leak), 0, "%.20s", names[index]);
    }
}

Test(limits, of_one_rule_are_not_spent_on_what_another_hides_or_bound_by_a_lower_one)
{
    struct clt_report_finding known = LEAK(9, "cache@a.c:5 main@a.c:2"),
                              own = LEAK(1, "main@a.c:1");
    cr_assert_eq(SHOWN("leak count=1:main", known, own), 2);
    cr_assert_eq(SHOWN("leak count=1:main\nleak:cache", known, own), 0);
    cr_assert_eq(SHOWN("leak count=1:main\nleak bytes=1KiB:main", known, own), 0);
}
