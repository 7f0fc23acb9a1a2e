/* --help and the man page's lists, written from the declarations. */
#include "cli/arguments/command.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "report/support/xalloc.h"

#define HELP_COLUMN 26
#define HELP_WIDTH 80
#define WORDS_SIZE 1024

static const struct clt_option help_flag = {"help", CLT_VALUE_SWITCH, "", .help = "show this help"};

/* Its help, with its words or its default; to free. */
static char *describe(const struct clt_option *flag)
{
    if (flag->words) {
        char words[WORDS_SIZE];
        clt_option_list_words(flag, " (the default)", words, sizeof words);
        return clt_xasprintf("%s: %s", flag->help, words);
    }
    double initial = (double)flag->implied;
    if (flag->type == CLT_VALUE_SECONDS)
        initial = *(const double *)flag->initial;
    else if (flag->initial && flag->type <= CLT_VALUE_NUMBER && !flag->implied)
        initial = (double)clt_option_number(flag, flag->initial);
    /* Zero, and a default that is out of range, stand for "not given". */
    if (initial == 0 || (flag->most && initial > (double)flag->most))
        return clt_xasprintf("%s", flag->help);
    if (flag->type == CLT_VALUE_SWITCH)
        return clt_xasprintf("%s (on; =0 turns it off)", flag->help);
    return clt_xasprintf("%s (%.10g)", flag->help, initial);
}

static void print_flag(const struct clt_option *flag)
{
    char *text = describe(flag);
    int column = printf("  --%s%s", flag->name, flag->syntax);
    for (char *rest = text; rest;) {
        const char *word = strsep(&rest, " ");
        if (column + 1 + (int)strlen(word) > HELP_WIDTH) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s %s", column < HELP_COLUMN ? HELP_COLUMN - column : 0, "", word);
    }
    putchar('\n');
    free(text);
}

void clt_command_print_help(const struct clt_command *command)
{
    if (command->subcommands)
        printf("Usage: cltrack %s\n       cltrack SUBCOMMAND [ARGUMENT...]\n", command->synopsis);
    else
        printf("Usage: cltrack %s%s%s\n", command->name, *command->synopsis ? " " : "",
               command->synopsis);
    printf("\n%s\n\nOptions:\n", command->description);
    for (const struct clt_option *flag = NULL; (flag = clt_command_next_flag(command, flag));) {
        if (flag->help)
            print_flag(flag);
    }
    print_flag(&help_flag);
    if (command->subcommands)
        puts("\nSubcommands, each with its own --help:");
    for (const struct clt_command *const *each = command->subcommands; each && *each; each++)
        printf("  %-10s%s\n", (*each)->name, (*each)->summary);
    printf("\n%s\n", command->notes);
}

/* Prints `text` between two pieces of roff, escaping what roff would restyle or obey. */
static void print_roff(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    for (const char *at = text; *at; at++) {
        if (*at == '-')
            fputs("\\-", stdout);
        else if (strchr("'^\\", *at) || (*at == '.' && (at == text || at[-1] == '\n')))
            printf("\\N'%d'", *at);
        else
            putchar(*at);
    }
    fputs(after, stdout);
}

static void print_roff_flag(const struct clt_option *flag)
{
    char *text = describe(flag);
    text[0] = (char)toupper(text[0]);
    print_roff(".TP\n\\fB\\-\\-", flag->name, "\\fI");
    print_roff("", flag->syntax, "\\fR\n");
    print_roff("", text, ".\n");
    if (flag->type == CLT_VALUE_NUMBER && flag->most)
        printf("From %lu to %lu.\n", flag->least, flag->most);
    if (flag->details)
        print_roff("", flag->details, "\n");
    free(text);
}

/* A subcommand only names the options, which the section before it explains. */
static void print_roff_flags(const struct clt_command *command)
{
    const char *lead = ".PP\nOptions from above:\n.B \\%\\-\\-";
    for (const struct clt_option *flag = NULL; (flag = clt_command_next_flag(command, flag));) {
        if (flag->help && flag->commands && !command->subcommands) {
            print_roff(lead, flag->name, "\n");
            lead = ".B \\%\\-\\-";
        } else if (flag->help) {
            print_roff_flag(flag);
        }
    }
}

void clt_command_print_manual(const struct clt_command *command)
{
    print_roff_flags(command);
    puts(".SH SUBCOMMANDS");
    for (const struct clt_command *const *each = command->subcommands; *each; each++) {
        print_roff(".SS ", (*each)->name, " ");
        print_roff("\\fR", (*each)->synopsis, "\n");
        print_roff("", (*each)->description, "\n");
        print_roff("", (*each)->notes, "\n");
        print_roff_flags(*each);
    }
}
