/*
 * What cltrack 0.1 wrote still matches the same leaks. samples/upgrade/ has the reports that two
 * versions made of the same programs, and the suppressions that the first generated.
 */
#include "report/diff.h"
#include "tests/report/forge.h"

static const char *const programs[] = {"python", "java", "cpp", "rust", "rust-v0"};
#define PROGRAM_COUNT (sizeof programs / sizeof *programs)

static struct clt_report *report_by(const char *version, const char *program, const char *rules)
{
    struct clt_report *report = kept(clt_report_new(NULL, rules_of(rules)));
    clt_report_merge(report, sample_report(text_format("upgrade/%s/%s.json", version, program)));
    return report;
}

static struct clt_diff diff_of(const struct clt_report *older, const struct clt_report *newer)
{
    struct clt_diff diff = clt_report_diff(older, newer);
    kept(diff.changes);
    return diff;
}

Test(upgrade, changes_nothing_in_a_diff_but_one_more_leak_does)
{
    for (size_t index = 0; index < PROGRAM_COUNT; index++) {
        struct clt_report *old = report_by("0.1", programs[index], "");
        struct clt_report *new = report_by("0.2", programs[index], "");
        cr_expect_eq(diff_of(old, new).count + diff_of(new, old).count, 0, "%s", programs[index]);

        struct clt_report_finding more =
            clt_finding_narrowed(new->findings[0], new->findings[0]->variants);
        more.count = 1;
        clt_report_absorb(new, &more);
        cr_expect_eq(diff_of(old, new).new_errors, 1, "%s", programs[index]);
    }
}

Test(upgrade, shows_each_line_that_an_old_site_may_stand_for)
{
    struct clt_report *new = report_by("0.2", "java", "");
    struct clt_report_finding more = *new->findings[1];
    clt_report_absorb(new, &more);
    struct clt_diff diff = diff_of(report_by("0.1", "java", ""), new);
    cr_assert(diff.count == 1 && diff.changes[0].other_count == 1);
    diff = diff_of(report_by("0.2", "java", ""), new);
    cr_assert(diff.count == 1 && diff.changes[0].other_count == 0);
    cr_assert_eq(diff.changes[0].finding, new->findings[1]);
}

Test(upgrade, leaves_generated_suppressions_hiding_the_same_objects)
{
    for (size_t index = 0; index < PROGRAM_COUNT; index++) {
        char *rules = file_text(text_format(SAMPLES "/upgrade/0.1/%s.supp", programs[index]));
        struct clt_report *new = report_by("0.2", programs[index], rules);
        cr_expect(new->finding_count == 0 && new->suppressed > 0, "%s", programs[index]);
        cr_expect_eq(new->suppressed, report_by("0.1", programs[index], rules)->suppressed);
    }
}

Test(upgrade, leaves_a_rule_for_an_inner_frame_hiding_no_more)
{
    static const char *const versions[] = {"0.1", "0.2"};
    for (size_t index = 0; index < 2; index++) {
        struct clt_totals totals =
            clt_report_totals(report_by(versions[index], "cpp", "leak:_M_realloc_insert"));
        cr_expect(totals.suppressed == 3 && totals.leaked_objects == 1, "%s", versions[index]);
    }
}

Test(upgrade, merges_native_sites_and_counts_all_objects)
{
    for (size_t index = 0; index < PROGRAM_COUNT; index++) {
        struct clt_report *report = report_by("0.2", programs[index], "");
        struct clt_totals alone = clt_report_totals(report);
        bool is_native = !clt_finding_stack(report->findings[0])->has_runtime_frames;
        clt_report_merge(report, report_by("0.1", programs[index], ""));
        struct clt_totals both = clt_report_totals(report);
        cr_expect_eq(both.leaked_objects, 2 * alone.leaked_objects, "%s", programs[index]);
        cr_expect_eq(both.errors == alone.errors, is_native, "%s", programs[index]);
    }
}
