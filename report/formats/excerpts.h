/* The source lines around a report's frames. */
#ifndef CLT_REPORT_FORMATS_EXCERPTS_H
#define CLT_REPORT_FORMATS_EXCERPTS_H

#include <jansson.h>

#include "report/report.h"

#define CLT_LINES_AROUND 3

/* An array of {"path": PATH, "lines": {"41": TEXT, ...}} for the files that can be read here. */
json_t *clt_excerpts_json(const struct clt_report *report);

#endif
