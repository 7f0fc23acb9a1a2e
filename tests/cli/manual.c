/* --help, the man page, the bash completion and the docs agree on what there is. */
#include <sys/stat.h>

#include "config.h"
#include "core/options/parse.h"
#include "tests/cli/cli.h"
#include "trace/built.h"

#define MAN_PAGE "share/man/man1/cltrack.1"
#define COMPLETION "share/bash-completion/completions/cltrack"

/* What bash offers for the last of these words, one to a line. */
static char *complete(const char *words)
{
    const char *script = text_format("source \"$1\"; COMP_WORDS=(\"$0\" %s);"
                                     "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _cltrack;"
                                     "printf '%%s\\n' \"${COMPREPLY[@]}\"",
                                     words);
    struct run *run = RUN(.program = "bash", .way = WAY_NONE, .directory = scratch_path("."),
                          .arguments = LIST("-c", script, command_path(), build_path(COMPLETION)));
    assert_run(run, !*run->err);
    return run->out;
}

/* The man page, without the backslashes that roff wants before hyphens. */
static const char *man_page(void)
{
    char *text = file_text(build_path(MAN_PAGE));
    cr_assert_not_null(text);
    char *end = text;
    for (const char *at = text; *at; at++) {
        if (at[0] != '\\' || at[1] != '-')
            *end++ = *at;
    }
    *end = '\0';
    return text;
}

/* Checks each flag in the help of `subcommand`, which may be empty, against a part of the page. */
static void expect_flags_covered(const char *subcommand, const char *help, const char *section)
{
    const char *offered = complete(text_format("%s --", subcommand));
    for (const char *at = strstr(help, "\n  --"); at; at = strstr(at + 1, "\n  --")) {
        const char *flag = text_format("%.*s", (int)strcspn(at + 3, "=[ \n"), at + 3);
        cr_expect(strstr(offered, flag), "completion lacks '%s %s'", subcommand, flag);
        bool is_general =
            strcmp(flag, "--help") == 0 || clt_option_find(flag + 2, strlen(flag + 2));
        cr_expect(strstr(is_general ? man_page() : section, flag), "the man page lacks '%s %s'",
                  subcommand, flag);
    }
}

Test(manual, every_option_is_in_the_help_the_man_page_and_the_completion)
{
    struct run *run = CLTRACK("--help");
    assert_status(run, 0);
    for (const struct clt_option *option = clt_option_table; option->name; option++) {
        if (option->help)
            assert_printed(run, text_format("\n  --%s%s ", option->name, option->syntax));
    }
    expect_flags_covered("", run->out, man_page());
}

Test(manual, so_is_every_subcommand_with_its_flags)
{
    const char *offered = complete("''");
    const char *line = strstr(CLTRACK("--help")->out, "Subcommands");
    size_t count = 0;
    for (line = strchr(line, '\n'); line[1] == ' '; line = strchr(line + 1, '\n'), count++) {
        const char *name = text_format("%.*s", (int)strcspn(line + 3, " "), line + 3);
        cr_expect(strstr(offered, name), "completion lacks %s", name);
        cr_expect(strstr(file_text(DOCS "/usage.md"), text_format("`cltrack %s", name)),
                  "docs/usage.md lacks %s", name);
        const char *start = strstr(man_page(), text_format(".SS %s", name));
        cr_assert_not_null(start, "the man page lacks %s", name);

        struct run *run = CLTRACK(name, "--help");
        if (!CLT_TRACING_IS_BUILT && strcmp(name, "replay") == 0) {
            assert_reported(run, "built without babeltrace2");
            continue;
        }
        assert_status(run, 0);
        assert_printed(run, text_format("cltrack %s", name));
        int length = (int)(strstr(start, "\n.S") - start);
        expect_flags_covered(name, run->out, text_format("%.*s", length, start));
    }
    cr_expect_geq(count, 4);
}

Test(manual, completion_knows_values_files_and_pids)
{
    cr_expect_str_eq(complete("--on-misuse = r"), "refuse\n");
    cr_expect_str_eq(complete("--attach ="), "auto\naudit\n");
    scratch_file("two words.supp", "");
    cr_expect_str_eq(complete("--quiet --suppressions = tw"), "two words.supp\n");
    cr_expect_str_eq(complete("--json = x ./program --qui"), "\n");

    struct run *program = START(STEPS("clean", "wait"));
    char *pid = await_pid(program);
    cr_expect(strstr(complete("top ''"), text_format("%s\n", pid)));
    run_finish(program);
}

Test(manual, completion_knows_a_value_in_the_next_word)
{
    cr_expect_str_eq(complete("--on-misuse r"), "refuse\n");
    cr_expect_str_eq(complete("--json x --qui"), "--quiet\n");
    cr_expect_str_eq(complete("--fail clFlush @ 1 --stri"), "--strict\n");
    cr_expect_str_eq(complete("--fail clFlus"), "clFlush@\n");
    cr_expect_str_eq(complete("--quarantine ./program --qui"), "\n");
    cr_expect_str_eq(complete("-- --qui"), "\n");
    cr_expect_str_eq(complete("report --format fo"), "folded\nfolded-count\n");
    cr_expect_str_eq(complete("devices --json --type gpu,a"), "gpu,accelerator\n");
    cr_expect_str_eq(complete("replay --ob"), "--observer=\n--object=\n");
    scratch_file("tree.json", "");
    cr_assert(mkdir(scratch_path("trace"), 0700) == 0);
    cr_expect_str_eq(complete("--trace tr"), "trace\n");
}

Test(manual, an_option_names_only_commands_that_exist)
{
    const char *help = CLTRACK("--help")->out;
    for (const struct clt_option *option = clt_option_table; option->name; option++) {
        cr_assert_not_null(option->commands, "%s", option->name);
        for (char *rest = text_format("%s", option->commands); rest;) {
            const char *name = strsep(&rest, " ");
            cr_expect(strcmp(name, "run") == 0 || strstr(help, text_format("\n  %s ", name)),
                      "%s names '%s'", option->name, name);
        }
    }
}

/* A row is | `NAME` | meaning | default | subcommands |. */
static void expect_row(const char *page, const struct clt_option *option)
{
    const char *start = strstr(page, text_format("\n| `%s%s` |", option->name, option->syntax));
    cr_assert_not_null(start, "docs/options.md lacks %s", option->name);
    const char *row = text_format("%.*s", (int)strcspn(start + 1, "\n"), start + 1);
    /* The ids of findings have a table of their own. */
    for (const char *const *word = option->words; word && *word && !option->opposite; word++)
        cr_expect(strstr(row, text_format("`%s`", *word)), "%s lacks %s", row, *word);
    const char *subcommands = option->commands + strlen("run");
    cr_expect(strstr(row, text_format("|%s |", *subcommands ? subcommands : " none")), "%s", row);

    if (option->type > CLT_VALUE_WORD)
        return;
    unsigned long initial = clt_option_number(option, option->initial);
    const char *expected = NULL;
    if (option->words && option->type == CLT_VALUE_WORD)
        expected = text_format("| `%s` |", option->words[initial]);
    else if (option->type == CLT_VALUE_SWITCH)
        expected = initial ? "| on |" : "| off |";
    else if (initial <= option->most)
        expected = initial ? text_format("| %lu |", initial) : "| off";
    cr_expect(!expected || strstr(row, expected), "%s lacks %s", row, expected);
}

Test(manual, the_docs_have_a_row_for_each_option_and_no_other)
{
    char *page = file_text(DOCS "/options.md");
    *strstr(page, "\n## ") = '\0';
    size_t count = 0;
    for (const struct clt_option *option = clt_option_table; option->name; option++) {
        if (option->help) {
            expect_row(page, option);
            count++;
        }
    }
    cr_expect_eq(text_count(page, "\n| `"), count);
}

Test(manual, the_version_is_the_same_everywhere)
{
    cr_expect_str_eq(CLTRACK("--version")->out, "cltrack " CLT_VERSION_TEXT "\n");
    cr_expect(strstr(man_page(), "cltrack " CLT_VERSION_TEXT));
}
