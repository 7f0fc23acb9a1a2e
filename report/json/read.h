/* Reading the JSON report back. */
#ifndef CLT_REPORT_JSON_READ_H
#define CLT_REPORT_JSON_READ_H

#include <jansson.h>

#include "report/report.h"

#define CLT_JSON_FORMAT "cltrack-report"
#define CLT_JSON_VERSION 1
#define CLT_JSON_MAX_SIZE ((size_t)1 << 30)

/* All of these return NULL with a message, to free, in `*error`. It names the file and the fault.
 */
struct clt_report *clt_report_load(const char *path, char **error);
struct clt_report *clt_report_parse(const char *name, const char *text, size_t size, char **error);

/* The same in two steps. The first, which takes most of the time, is thread-safe. */
json_t *clt_json_load(const char *path, char **error);
json_t *clt_json_parse(const char *name, const char *text, size_t size, char **error);
/* With a NULL `root`, this leaves `*error` as the first step set it. */
struct clt_report *clt_report_of_json(const char *name, json_t *root, char **error);

#endif
