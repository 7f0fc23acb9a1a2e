/* What the command and the reporter do alike for a tracked process: print what it asks for. */
#ifndef CLT_CLI_SUPERVISE_REQUESTS_H
#define CLT_CLI_SUPERVISE_REQUESTS_H

#include "core/channel/message.h"
#include "report/formats/output.h"

struct clt_requests {
    const struct clt_options *options;
    const struct clt_suppressions *suppressions;
    FILE *log; /* NULL to print nothing */
};

/* The reply to a request to announce a finding or to check for leaks; 0 for any other. */
int64_t clt_requests_answer(const struct clt_requests *desk, const struct clt_request *request,
                            struct clt_reader *reader);

/* The exit status. `is_whole` says that every input was read and every output written. */
int clt_status_of(bool has_errors, bool is_whole, const struct clt_options *options);

/* Publishes `report`, frees it, and returns the exit status that it calls for. */
int clt_conclude(struct clt_report *report, const struct clt_options *options, FILE *log);

/*
 * Opens the text report's file for appending, emptied if it was last written before `stale_before`
 * (CLOCK_MONOTONIC seconds; INFINITY for always). Gives standard error if `path` is NULL, and with
 * a message if it cannot be opened.
 */
FILE *clt_log_open(const char *path, double stale_before);
void clt_log_close(FILE *log);

#endif
