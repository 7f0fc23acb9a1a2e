/* Reading and matching suppressions, and listing the unused. */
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
        {"{\n  name\n  Memcheck:Leak\n  fun:main\n}", "my.supp:1: \"{\" is Valgrind's spelling"},
        {"fun:main", "my.supp:1: \"fun:main\" is Valgrind's spelling"},
        {"leak bufer:a", "\"bufer\" does not belong before the colon"},
        {"leak size=1:a", "\"size\" is no limit"},
        {"leak count=1 count=2:a", "count is given twice"},
        {"leak count=1KiB:a", "\"1KiB\" is no value for count"},
        {"leak count=-1:a", "is no value"},
        {"leak bytes=1.5MiB:a", "write a whole number, as in"},
        {"leak bytes=99999999TiB:a", "is no value"},
        {"# a\n< main", "my.supp:2: a frame needs a rule above it"},
        {"leak:*\n<", "my.supp:2: the frame has no name"},
        {"leak:*\n< a\n< ...\n< b", "my.supp:4: no frame can follow"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
        assert_has(refusal_of(cases[index][0], strlen(cases[index][0])), cases[index][1]);
    assert_has(refusal_of("\xff\xfel\0e\0", 6), "UTF-16; save the file as UTF-8");
    assert_has(refusal_of("\0l\0e", 4), "UTF-16");
    assert_has(refusal_of("leak:a\0b", 8), "NUL byte");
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

Test(suppressions, may_end_in_a_comment)
{
    cr_assert(hides_tile("leak:main # known"));
    cr_assert(hides_tile("leak:^main$\t#"));
    cr_assert(hides_tile("leak:main\u00a0#\u00a0known"));
    cr_assert(hides_tile("leak:* # why\n # and how\n < make_tile # first\n < main in main.c # x"));
}

Test(suppressions, take_no_part_of_a_name_or_a_path_for_new_syntax)
{
    static const char *const names[] = {"f()::{lambda()#1}::operator()",
                                        "/work/take #2/a.c",
                                        "g<(1) < (2), int count=3>",
                                        "a # b",
                                        "x in y",
                                        "\"q\""};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        const char *name = names[index];
        struct clt_suppressions *rules = rules_of(text_format("leak:^%s$", name));
        struct clt_report_finding same =
            buffers_from(CLT_FINDING_LEAK, 1, text_format("%s@a.c:1", name));
        struct clt_report_finding other = buffers_from(
            CLT_FINDING_LEAK, 1, text_format("%.*s@a.c:1", (int)strlen(name) - 1, name));
        cr_expect(clt_suppressions_match(rules, &same) && !clt_suppressions_match(rules, &other),
                  "%s", name);
    }
    cr_assert_not(hides_tile("leak:make #2/a.c"));
}

Test(suppressions, that_list_frames_match_the_whole_stack_of_the_user)
{
    static const char *const hits[] = {
        "leak:clCreateBuffer\n<make_tile\n<main", "* buffer:*\n< make_tile in tiles.c\n< ...",
        "leak:*\n< make_tile in other/tiles.c\n< main\n< ...", "leak:*\n< make\\x5ftile\n< main"};
    static const char *const misses[] = {"leak:clCreate\n<make_tile\n<main",
                                         "leak:*\n< make_tile",
                                         "leak:*\n< main\n< ...",
                                         "leak event:*\n< make_tile\n< ...",
                                         "leak:*\n< make_tile in main.c\n< ...",
                                         "live:*\n< make_tile\n< ...",
                                         "leak:*\n< make\n< ...",
                                         "leak event:make_tile"};
    for (size_t index = 0; index < sizeof hits / sizeof *hits; index++)
        cr_expect(hides_tile(hits[index]), "%s", hits[index]);
    for (size_t index = 0; index < sizeof misses / sizeof *misses; index++)
        cr_expect_not(hides_tile(misses[index]), "%s", misses[index]);
}

static char *text_under(const char *rules, unsigned flags, enum clt_end end)
{
    struct clt_report *report = kept(clt_report_new(NULL, rules_of(rules)));
    clt_report_new_process(report)->end = end;
    struct clt_report_finding leak = buffers_from(CLT_FINDING_LEAK, 1, "main@a.c:1");
    clt_report_absorb(report, &leak);
    return render(report, CLT_FORMAT_TEXT, flags);
}

Test(suppressions, that_are_unused_are_listed_at_the_end_unless_all_is_quiet)
{
    const char *rules = "leak:main\n\nleak:gone # old\nleak:a.c\n";
    char *text = text_under(rules, 0, CLT_END_EXIT);
    assert_has(text, ":3: leak:gone\n==cltrack== SUMMARY");
    assert_lacks(text, "leak:main");
    assert_lacks(text, "leak:a.c");
    assert_lacks(text_under(rules, 0, CLT_END_RUNNING), "unused");
    cr_assert_str_empty(text_under(rules, CLT_TEXT_QUIET, CLT_END_EXIT));
    assert_has(text_under("leak:gone", CLT_TEXT_QUIET, CLT_END_EXIT), ":1: leak:gone\n");
}

Test(suppressions, that_are_many_and_unused_are_listed_by_their_lines)
{
    const char *rules = "";
    for (int line = 1; line <= 30; line++)
        rules = text_format("%sleak:%s\n", rules, line == 20 || line == 29 ? "main" : "gone");
    assert_has(text_under(rules, 0, CLT_END_EXIT), ":11-19,21-28,30\n");
}

Test(suppressions, that_look_mistaken_are_explained)
{
    static const char *const cases[][2] = {
        {"leak:\"main\"", "quotes are part"},     {"leak:fun:main", "Valgrind's spelling"},
        {"leak:main #known", "a comment starts"}, {"leak:main count=1", "before the colon"},
        {"leak:f < main", "a line of its own"},   {"leak:ma.*n", "no regular expression"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
        assert_has(text_under(cases[index][0], 0, CLT_END_EXIT), cases[index][1]);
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
