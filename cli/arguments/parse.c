/* Reads a command line of options and operands. */
#include "cli/arguments/parse.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/commands.h"
#include "report/formats/text_format.h"

#define HELP_COLUMN 26

bool clt_option_is_one_of(const struct clt_option *option, const char *const *names)
{
    while (*names && strcmp(*names, option->name) != 0)
        names++;
    return *names;
}

bool clt_no_option_applies(const struct clt_option *option)
{
    (void)option;
    return false;
}

static bool read_environment(struct clt_options *options)
{
    /* A command under another keeps that one's options, but must not write to its files. */
    clt_options_parse(options, getenv(CLT_RUN_OPTIONS_VARIABLE), CLT_RUN_OPTIONS_VARIABLE ": ");
    for (const struct clt_option *option = clt_option_table; option->name; option++) {
        if (option->type == CLT_OPTION_OUTPUT) {
            char **path = clt_option_path(options, option);
            free(*path);
            *path = NULL;
        }
    }
    return clt_options_parse(options, getenv(CLT_OPTIONS_VARIABLE), CLT_OPTIONS_VARIABLE ": ");
}

static bool set_extra(struct clt_extra_flag *extra, const char *value)
{
    if (!*extra->syntax && value) {
        clt_print_error("--%s takes no value", extra->name);
        return false;
    }
    if (*extra->syntax && (!value || !*value)) {
        clt_print_error("--%s needs a value after an equals sign, as in %s%s", extra->name,
                        extra->name, extra->syntax);
        return false;
    }
    extra->value = value ? value : "";
    return true;
}

static bool read_flag(struct clt_flags *flags, const char *argument,
                      const struct clt_syntax *syntax)
{
    const char *name = argument + 2;
    size_t length = strcspn(name, "=");
    const char *value = name[length] ? name + length + 1 : NULL;

    if (argument[1] == '-') {
        const struct clt_option *option = clt_option_find(name, length);
        if (option && (!syntax->applies || syntax->applies(option)))
            return clt_options_set(&flags->options, option, value, "--");
        for (struct clt_extra_flag *extra = syntax->extras; extra && extra->name; extra++) {
            if (clt_option_is_named(extra->name, name, length))
                return set_extra(extra, value);
        }
    }
    clt_print_error("unknown option '%.*s'; --help lists them%s", (int)length + 2, argument,
                    syntax->runs_program ? ", and the program's own go after its name" : "");
    return false;
}

static bool read_flags(struct clt_flags *flags, char **arguments, const struct clt_syntax *syntax)
{
    *flags = (struct clt_flags){.options = CLT_OPTIONS_DEFAULTS, .operands = arguments};
    bool environment_is_good = !syntax->runs_program || read_environment(&flags->options);
    bool good = true;
    size_t operand_count = 0;
    for (char **next = arguments; *next; next++) {
        char *argument = *next;
        bool flags_are_over = flags->after_dashes || (syntax->runs_program && operand_count > 0);
        if (flags_are_over || argument[0] != '-' || !argument[1])
            flags->operands[operand_count++] = argument;
        else if (strcmp(argument, "--") == 0)
            flags->after_dashes = true;
        else if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0)
            flags->help = true;
        else
            good &= read_flag(flags, argument, syntax);
    }
    flags->operands[operand_count] = NULL;
    /* The message about a bad variable sends its reader to --help. */
    return good && (environment_is_good || flags->help);
}

static void print_flag(const char *name, const char *syntax, const char *help)
{
    int width = printf("  --%s%s", name, syntax);
    printf("%*s %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", help);
}

static void print_help(const struct clt_syntax *syntax)
{
    printf("%s\n\nOptions:\n", syntax->usage);
    for (const struct clt_option *option = clt_option_table; option->name; option++) {
        if (option->help && (!syntax->applies || syntax->applies(option)))
            print_flag(option->name, option->syntax, option->help);
    }
    for (const struct clt_extra_flag *extra = syntax->extras; extra && extra->name; extra++)
        print_flag(extra->name, extra->syntax, extra->help);
    print_flag("help", "", "show this help");
    printf("\n%s\n", syntax->notes);
}

int clt_flags_run(char **argv, const struct clt_syntax *syntax,
                  int (*run)(const struct clt_flags *flags))
{
    struct clt_flags flags;
    int status = CLT_STATUS_OK;
    if (!read_flags(&flags, argv + 1, syntax))
        status = CLT_STATUS_USAGE;
    else if (flags.help)
        print_help(syntax);
    else
        status = run(&flags);
    clt_options_clear(&flags.options);
    return status;
}
