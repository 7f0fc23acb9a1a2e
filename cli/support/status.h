/* The command's exit status. */
#ifndef CLT_CLI_SUPPORT_STATUS_H
#define CLT_CLI_SUPPORT_STATUS_H

#include "report/formats/output.h"

enum clt_status {
    CLT_STATUS_OK = 0,
    CLT_STATUS_FAILED = 1,
    CLT_STATUS_USAGE = 2, /* bad usage or input */
    CLT_STATUS_FINDINGS = 23,
    CLT_STATUS_CANNOT_RUN = 126,
    CLT_STATUS_NOT_FOUND = 127,
    CLT_STATUS_SIGNAL = 128, /* plus the signal: a shell's status for a process that died of one */
};

/* `is_whole` says that every input was read and every output written. */
int clt_status_of(bool has_errors, bool is_whole, const struct clt_options *options);

/* Publishes `report`, as text too unless `log` is NULL, frees it, and returns its status. */
int clt_conclude(struct clt_report *report, const struct clt_options *options, FILE *log);

/* Returns `is_written`. If that is false, says that standard output failed, and errno's reason. */
bool clt_stdout_written(bool is_written);

#endif
