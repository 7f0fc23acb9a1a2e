/* The subcommands, and the command's own two modes. */
#ifndef CLT_CLI_COMMANDS_COMMANDS_H
#define CLT_CLI_COMMANDS_COMMANDS_H

#include "cli/arguments/command.h"

/* In the order of --help. Each NAME is declared in NAME.c, as clt_NAME_command. */
#define CLT_SUBCOMMANDS(EACH)                                                                      \
    EACH(snapshot)                                                                                 \
    EACH(top) EACH(diff) EACH(report) EACH(sweep) EACH(devices) EACH(replay) EACH(doctor)

#define CLT_DECLARE_COMMAND(name) extern const struct clt_command clt_##name##_command;
CLT_SUBCOMMANDS(CLT_DECLARE_COMMAND)

/* `cltrack PROGRAM`. */
extern const struct clt_command clt_run_command;

/* The hidden mode that reports for a process without a command. It gets its options as text. */
int clt_reporter_main(const char *options_text, const char *request_text);

#endif
