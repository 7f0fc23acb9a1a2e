/* The recorder of a run with --trace. */
#ifndef CLT_CLI_SUPERVISE_TRACING_H
#define CLT_CLI_SUPERVISE_TRACING_H

#include <sys/types.h>

#include "cli/supervise/environment.h"

/*
 * Starts recording into `options->trace`. The process `program` exists and has not yet run. This
 * adds to the program's environment. Returns false, with a message, if there can be no trace.
 */
bool clt_tracing_start(const struct clt_options *options, struct clt_environment *environment,
                       pid_t program);

/*
 * Ends what a successful start began, also if the program never ran. False, with a message, if the
 * trace lacks events or any of the `processes` that were tracked.
 */
bool clt_tracing_stop(size_t processes);

#endif
