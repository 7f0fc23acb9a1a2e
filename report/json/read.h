/* Reading the JSON report back. */
#ifndef CLT_REPORT_JSON_READ_H
#define CLT_REPORT_JSON_READ_H

#include "report/json/fields.h"
#include "report/report.h"

/*
 * `root` is from clt_json_load or clt_json_parse. On a fault this returns NULL with a message, to
 * free, in `*error`. With a NULL `root` it leaves `*error` as they set it.
 */
struct clt_report *clt_report_of_json(const char *name, json_t *root, char **error);

#endif
