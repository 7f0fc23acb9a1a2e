/* Reading the JSON report back. */
#ifndef CLT_REPORT_JSON_H
#define CLT_REPORT_JSON_H

#include "report/report.h"

#define CLT_JSON_FORMAT "cltrack-report"
#define CLT_JSON_VERSION 1
#define CLT_JSON_MAX_SIZE ((size_t)1 << 30)
#define CLT_JSON_MAX_NESTING 128

/* These return NULL with a message, to free, in `*error`. It names the file and the fault. */
struct clt_report *clt_report_load(const char *path, char **error);
struct clt_report *clt_report_parse(const char *name, const char *text, size_t size, char **error);

#endif
