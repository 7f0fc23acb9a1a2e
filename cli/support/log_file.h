/* The file of the text report: the option log-path. */
#ifndef CLT_CLI_SUPPORT_LOG_FILE_H
#define CLT_CLI_SUPPORT_LOG_FILE_H

#include <stdio.h>

/*
 * Opens the text report's file for appending, emptied if it was last written before `stale_before`
 * (CLOCK_MONOTONIC seconds; INFINITY for always). Gives standard error if `path` is NULL, and with
 * a message if it cannot be opened.
 */
FILE *clt_log_open(const char *path, double stale_before);
void clt_log_close(FILE *log);

#endif
