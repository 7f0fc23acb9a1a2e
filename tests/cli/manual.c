/* --help, the man page and the bash completion agree on what there is. */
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
        const char *start = strstr(man_page(), text_format(".SS %s", name));
        cr_assert_not_null(start, "the man page lacks %s", name);

        struct run *run = CLTRACK(name, "--help");
        if (!CLT_REPLAY_IS_BUILT && strcmp(name, "replay") == 0) {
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

Test(manual, the_version_is_the_same_everywhere)
{
    cr_expect_str_eq(CLTRACK("--version")->out, "cltrack " CLT_VERSION_TEXT "\n");
    cr_expect(strstr(man_page(), "cltrack " CLT_VERSION_TEXT));
}
