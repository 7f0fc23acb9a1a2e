/* Reading, matching and generating suppressions. */
#include <stdlib.h>
#include <unistd.h>

#include "tests/report/forge.h"

static bool hides_tile(const char *rules)
{
    struct clt_report_finding leak =
        buffers_from(CLT_FINDING_LEAK, 1, "make_tile@src/tiles.c:41 main@src/main.c:88");
    return clt_suppressions_match(rules_of(rules), &leak);
}

static char *refusal_of(const char *text, size_t size)
{
    char *error = NULL;
    cr_assert_null(clt_suppressions_parse("my.supp", text, size, &error));
    return kept(error);
}

static char *generated_for(struct clt_report_finding finding)
{
    struct clt_report *report = kept(clt_report_new(NULL, NULL));
    clt_report_absorb(report, &finding);
    char *lines = render(report, CLT_FORMAT_SUPPRESSIONS, 0);
    cr_assert(clt_suppressions_match(rules_of(lines), &finding), "%s", lines);
    return lines;
}

Test(suppressions, match_a_function_file_module_call_or_line_of_any_frame)
{
    static const char *const hits[] = {"leak:make_tile", "leak:ke_ti",          "leak:^main$",
                                       "leak:tiles.c$",  "leak:^/opt/app",      "leak:m*_*e$",
                                       "leak:^*tile",    "leak:^make_tile*$",   "leak:*",
                                       "*:tile",         "leak:clCreateBuffer", "leak:tiles.c:41$",
                                       "leak:^s*c$"};
    static const char *const misses[] = {
        "",           "leak:^tile",     "leak:make$", "leak:tile*make",  "leak:^main*main$",
        "leak:^mai$", "live:make_tile", "leak:Make",  "leak:tiles.c:4$", "leak:41",
        "# leak:*",   "leak:make_tile_"};
    for (size_t index = 0; index < sizeof hits / sizeof *hits; index++)
        cr_expect(hides_tile(hits[index]), "%s", hits[index]);
    for (size_t index = 0; index < sizeof misses / sizeof *misses; index++)
        cr_expect_not(hides_tile(misses[index]), "%s", misses[index]);
}

Test(suppressions, match_the_stack_of_every_role)
{
    for (int role = 0; role < CLT_ROLE_COUNT; role++) {
        struct clt_report_finding finding =
            buffers_from(CLT_FINDING_USE_AFTER_RELEASE, 1, "main@a.c:1");
        finding.stacks[role] = stack_of("clFinish", "vendor@v.c:1");
        cr_assert(clt_suppressions_match(rules_of("use-after-release:vendor"), &finding));
    }
}

Test(suppressions, read_alike_however_they_were_saved)
{
    cr_assert(hides_tile("\xef\xbb\xbfleak:^make_tile$"));
    cr_assert(hides_tile("# note\r\n\r\nleak:^make_tile$\r\n"));
    cr_assert(hides_tile("# note\rleak:^make_tile$\r"));
    cr_assert(hides_tile("\n \t\n  leak : ^make_tile$ \t\n\n"));
    cr_assert(hides_tile("leak:\xc2\xa0^make_tile$\xc2\xa0"));
}

Test(suppressions, name_the_file_and_line_of_a_fault)
{
    static const char *const cases[][2] = {
        {"leak:a\r\n\r\nmake_tile\r\n", "my.supp:3: \"make_tile\" has no colon"},
        {"leaks:a", "my.supp:1: \"leaks\" is no finding id; use *, leak, double-release"},
        {"\nleak: ", "my.supp:2: the pattern is empty"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
        assert_has(refusal_of(cases[index][0], strlen(cases[index][0])), cases[index][1]);
    assert_has(refusal_of("\xff\xfel\0e\0", 6), "save the file as UTF-8");
}

Test(suppressions, are_refused_past_their_limits)
{
    char *line = text_format("leak:%0*d", CLT_SUPPRESSIONS_MAX_LINE, 0);
    assert_has(refusal_of(line, strlen(line)), "my.supp:1: the line is longer");
    char *error;
    char *path = scratch_file("big.supp", "");
    cr_assert(truncate(path, CLT_SUPPRESSIONS_MAX_SIZE + 1) == 0);
    cr_assert_null(clt_suppressions_load(path, &error));
    assert_has(error, "at most 16 MiB");
    free(error);
    cr_assert_null(clt_suppressions_load("/dev/zero", &error));
    assert_has(error, "at most 16 MiB");
    free(error);
}

Test(suppressions, are_generated_as_narrowly_as_will_last)
{
    static const char *const cases[][2] = {
        {"make_tile@src/tiles.c:41 main@src/main.c:88", "leak:^make_tile$\n"},
        {"main@src/main.c:88", "leak:/main.c:88$\n"},
        {"main@main.c:88", "leak:^main.c:88$\n"},
        {"Buffer@/usr/include/CL/opencl.hpp:9 load@io.cpp:3", "leak:^load$\n"},
        {"operator()@src/a.cpp:7", "leak:/a.cpp:7$\n"},
        {"@:0", "leak:/app+0x10$\n"},
        {"", "leak:^clCreateBuffer$\n"},
        {"a\nb\xff$ @a.c:1", "leak:^a*b*$ $\n"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
        cr_expect_str_eq(generated_for(buffers_from(CLT_FINDING_LEAK, 1, cases[index][0])),
                         cases[index][1]);
    cr_assert_str_eq(generated_for(clt_finding_blank(CLT_FINDING_LEAK, CLT_BUFFER)),
                     "leak:^<unknown>$\n");
    char *long_name = text_format("%0*d@a.c:1", 2 * CLT_SUPPRESSIONS_MAX_LINE, 0);
    assert_has(generated_for(buffers_from(CLT_FINDING_LEAK, 1, long_name)), "0*$\n");
}

Test(suppressions, generated_for_main_do_not_hide_its_callees)
{
    cr_assert_not(
        hides_tile(generated_for(buffers_from(CLT_FINDING_LEAK, 1, "main@src/main.c:8"))));
}

Test(suppressions, of_version_1_still_read)
{
    struct clt_report *report =
        kept(clt_report_new(NULL, rules_of(file_text(SAMPLES "/version1.supp"))));
    struct clt_report *sample = sample_report("version1.json");
    clt_report_merge(report, sample);
    struct clt_totals totals = clt_report_totals(report);
    cr_assert_eq(report->finding_count, sample->finding_count - 4);
    cr_assert(totals.leaked_objects == 0 && totals.kept_alive_bytes == 0);
    cr_assert_eq(totals.suppressed, sample->suppressed + 7);
}
