/* Finds bad input before a command starts its work. Each problem is named, and gives false. */
#ifndef CLT_CLI_ARGUMENTS_VALIDATE_H
#define CLT_CLI_ARGUMENTS_VALIDATE_H

#include "cli/arguments/command.h"

/* Checks their number, and reads a pid. */
bool clt_validate_operands(const struct clt_command *command, struct clt_arguments *arguments);

/* Resolves the options for process `pid`, checks every file and name, and loads suppressions. */
bool clt_validate_options(const struct clt_command *command, struct clt_arguments *arguments,
                          pid_t pid);

/* Refuses `--json ./program input`, which would replace the program with a report. */
bool clt_validate_separate_value(const struct clt_option *flag, const char *word);

/* Loads the file at `path`, unless that is NULL. */
bool clt_load_suppressions(const char *path, struct clt_suppressions **suppressions);

#endif
