/* The recorder of a run with --trace. */
#ifndef CLT_CLI_SUPERVISE_TRACING_H
#define CLT_CLI_SUPERVISE_TRACING_H

#include "cli/supervise/environment.h"

/*
 * Starts recording into `options->trace`, and adds to the program's environment. `run_folder` is
 * the collector's, or NULL. Returns false, with a message, if there can be no trace.
 */
bool clt_tracing_start(const struct clt_options *options, struct clt_environment *environment,
                       const char *run_folder);

/*
 * Ends what a successful start began, also if the program never ran. False, with a message, if the
 * trace lacks events or any of the `processes` that were tracked.
 */
bool clt_tracing_stop(size_t processes);

#endif
