/* Keeps an output from destroying the program, an input or another output. */
#ifndef CLT_CLI_ARGUMENTS_OVERWRITE_H
#define CLT_CLI_ARGUMENTS_OVERWRITE_H

#include "cli/arguments/command.h"
#include "report/report.h"

/* Whether the file is an ELF file or a #! script. */
bool clt_is_program_file(const char *path);

/* Before a command's work: names each output that would destroy something, and then gives false. */
bool clt_outputs_are_safe(const struct clt_command *command, const struct clt_arguments *arguments);

/* Turns report.json into report.PID.json. Devices and streams stay as they are. */
void clt_output_make_own(char **path, int pid);

/*
 * Once it is too late to refuse: gives such a path to each output that would destroy another
 * option's file or one on the command line of `process`; or any program, if `spares_programs`.
 * Says where it went, if `explains`.
 */
struct clt_diversion {
    const struct clt_report_process *process;
    bool spares_programs;
    bool explains;
};

void clt_outputs_divert(struct clt_options *options, struct clt_diversion diversion);

#endif
