/*
 * One unattended run of a program, for sweep and doctor: in a process group of its own, with a time
 * limit, and with nothing of it left running afterwards.
 */
#ifndef CLT_CLI_SUPERVISE_TIMED_RUN_H
#define CLT_CLI_SUPERVISE_TIMED_RUN_H

#include "cli/supervise/collector.h"
#include "cli/supervise/environment.h"

struct clt_timed_run {
    char **program;
    struct clt_collector_setup setup;
    enum clt_way ways;
    double timeout; /* seconds, or INFINITY */
    bool shows_output;
};

struct clt_timed_run_result {
    struct clt_report *report; /* to free */
    int wait_status;
    bool timed_out;
    int interruption; /* the signal that asked this command to end, or 0 */
    double seconds;
};

/* Returns 0, or names why the program could not start and returns the command's exit status. */
int clt_run_timed(const struct clt_timed_run *timed_run, struct clt_timed_run_result *result);

#endif
