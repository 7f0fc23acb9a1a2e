/* The cltrack command: picks a subcommand, or runs a program. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/arguments/parse.h"
#include "cli/commands/commands.h"
#include "cli/support/deadline.h"
#include "config.h"
#include "core/channel/message.h"
#include "report/formats/text_format.h"

struct command {
    const char *name;
    int (*main)(int argc, char **argv);
    const char *summary;
};

static const struct command commands[] = {
    {"snapshot", clt_snapshot_main, "list what a running process holds"},
    {"top", clt_top_main, "watch a running process, site by site"},
    {"diff", clt_diff_main, "show what grew between two reports"},
    {"report", clt_report_main, "merge reports, and write them in any format"},
    {"sweep", clt_sweep_main, "fail each creating call in turn, to test error paths"},
    {"devices", clt_devices_main, "list the OpenCL platforms and devices"},
    {"replay", clt_replay_main, "rebuild a report from a trace, or run observers on it"},
    {"doctor", clt_doctor_main, "show the loader and drivers, and prove that tracking works"},
    {0},
};

static const struct command *find_command(const char *name)
{
    for (const struct command *command = commands; command->name; command++) {
        if (strcmp(command->name, name) == 0)
            return command;
    }
    return NULL;
}

static char *describe_commands(void)
{
    struct clt_strbuf draft;
    FILE *out = clt_strbuf_open(&draft);
    fputs("Subcommands, each with its own --help:\n", out);
    for (const struct command *command = commands; command->name; command++)
        fprintf(out, "  %-10s%s\n", command->name, command->summary);
    fputs("\nCLTRACK_OPTIONS=name=value:name=value sets the same options; flags win.\n"
          "In paths, %p is the program's pid, %h the host and %q{VAR} a variable.\n"
          "The status is the program's own, or 23 if that is 0 and there are errors.",
          out);
    clt_strbuf_close(&draft);
    return draft.text;
}

/*
 * A file of ours must not take the number of a standard descriptor that was closed. The stand-ins
 * close on exec, so the program finds things as they were.
 */
static void fill_standard_descriptors(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", O_RDWR | O_CLOEXEC) < 0)
            return;
    }
}

static struct clt_extra_flag extras[] = {{"version", "", "show the version", NULL}, {0}};

static int run_program(const struct clt_flags *flags)
{
    const char *program = flags->operands[0];
    if (extras[0].value) {
        puts("cltrack " CLT_VERSION_TEXT);
        return CLT_STATUS_OK;
    }
    if (!program)
        clt_print_error("no program to run: write 'cltrack PROGRAM', or see 'cltrack --help'");
    else if (!flags->after_dashes && find_command(program))
        clt_print_error(
            "'%s' is a subcommand: put its options after it, or put -- before a program "
            "of that name",
            program);
    else
        return clt_run(&flags->options, flags->operands);
    return CLT_STATUS_USAGE;
}

static int run_main(char **argv)
{
    char *notes = describe_commands();
    struct clt_syntax syntax = {
        .extras = extras,
        .runs_program = true,
        .usage = "Usage: cltrack [OPTION...] [--] PROGRAM [ARGUMENT...]\n"
                 "       cltrack SUBCOMMAND [ARGUMENT...]\n\n"
                 "Runs PROGRAM and its descendants, and names each line that leaked or misused an\n"
                 "OpenCL object.",
        .notes = notes,
    };
    int status = clt_flags_run(argv, &syntax, run_program);
    free(notes);
    return status;
}

int main(int argc, char **argv)
{
    fill_standard_descriptors();
    if (argc < 1)
        return CLT_STATUS_USAGE;
    if (argc > 1 && strcmp(argv[1], CLT_REPORTER_FLAG) == 0)
        return clt_reporter_main(argc - 1, argv + 1);
    const struct command *command = argc > 1 ? find_command(argv[1]) : NULL;
    return command ? command->main(argc - 1, argv + 1) : run_main(argv);
}
