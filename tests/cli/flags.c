/* A flag's value follows an equals sign or is the next word, in every subcommand. */
#include "tests/cli/cli.h"

static void expect_usage_error(struct run *run, const char *words)
{
    assert_status(run, 2);
    assert_reported(run, words);
    assert_run(run, !*run->out);
}

Test(flags, the_next_word_is_the_value)
{
    struct run *run = SCRIPT("$0 --json 'a b.json' --exitcode 7 --log_path log $1 leak");
    assert_status(run, 7);
    assert_finding(with_report(run, scratch_path("a b.json")), "leak", "buffer");
    cr_expect(strstr(file_text(scratch_path("log")), "leak"));

    assert_status(SCRIPT("$0 report --format sarif 'a b.json' --output 100%.sarif"), 23);
    cr_expect(strstr(file_text(scratch_path("100%.sarif")), "\"runs\""));
}

/* Tries each flag that the help of `subcommand`, which may be empty, shows with a value. */
static void expect_both_forms_alike(const char *subcommand)
{
    const char *help = SCRIPT(text_format("$0 %s --help", subcommand))->out;
    const char *operands = strcmp(subcommand, "diff") == 0 ? "absent absent" : "absent";
    for (const char *at = strstr(help, "\n  --"); at; at = strstr(at + 1, "\n  --")) {
        int length = (int)strcspn(at + 3, "=[ ");
        if (at[3 + length] != '=')
            continue;
        const char *flag = text_format("%.*s", length, at + 3);
        const char *start = text_format("$0 %s %s", subcommand, flag);
        expect_usage_error(SCRIPT(start), text_format("%s needs a value", flag));
        expect_usage_error(SCRIPT(text_format("%s '' true", start)), "needs a value");
        expect_usage_error(SCRIPT(text_format("%s --help true", start)), "before '--help'");

        struct run *joined = SCRIPT(text_format("%s=no/such %s", start, operands));
        struct run *separate = SCRIPT(text_format("%s no/such %s", start, operands));
        assert_status(separate, joined->status);
        cr_expect_str_eq(separate->err, joined->err);
    }
}

Test(flags, both_forms_mean_the_same_for_every_flag)
{
    expect_both_forms_alike("");
    const char *line = strstr(CLTRACK("--help")->out, "Subcommands");
    for (line = strchr(line, '\n'); line[1] == ' '; line = strchr(line + 1, '\n'))
        expect_both_forms_alike(text_format("%.*s", (int)strcspn(line + 3, " "), line + 3));
}

Test(flags, an_optional_value_needs_its_equals_sign)
{
    assert_printed(CLTRACK("--quarantine", "echo", "started"), "started");
    assert_reported(CLTRACK("--quarantine", "100", "true"), "cannot run '100'");
    assert_reported(CLTRACK("--quiet", "0", "true"), "cannot run '0'");
    expect_usage_error(CLTRACK("devices", "--json", "x"), "'x' is one too many");
}

Test(flags, a_value_may_be_the_name_of_a_subcommand)
{
    assert_status(SCRIPT("$0 --json report $1 clean"), 0);
    cr_expect(file_exists(scratch_path("report")));
}

Test(flags, an_operand_that_became_a_value_is_named)
{
    expect_usage_error(CLTRACK("--json", "./absent"),
                       "no program to run; './absent' is the value of --json");
    expect_usage_error(CLTRACK("snapshot", "--html", "12"), "'12' is the value of --html");
    expect_usage_error(CLTRACK("--json", "--", "true"), "needs a value before '--'");
}

Test(flags, a_forgotten_value_does_not_cost_the_program)
{
    char *script = scratch_file("script", "#!/bin/sh\n");
    expect_usage_error(SCRIPT("$0 --json ./script true"), "before the program './script'");
    cr_expect_str_eq(file_text(script), "#!/bin/sh\n");
    expect_usage_error(SCRIPT("cp $1 copy; $0 sweep --log-path copy true"), "before the program");
    assert_status(SCRIPT("cmp $1 copy"), 0);
    assert_status(SCRIPT("$0 --json=./script true && $0 --json ./script true"), 0);
}

Test(flags, only_the_last_value_of_a_subcommands_flag_counts)
{
    struct run *run = SCRIPT("$0 --json=a $1 clean; $0 report --format=xml --format=json a");
    assert_status(run, 0);
    assert_printed(run, "cltrack-report");
}
