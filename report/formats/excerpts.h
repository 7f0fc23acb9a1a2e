/* The source lines around a report's frames. */
#ifndef CLT_REPORT_FORMATS_EXCERPTS_H
#define CLT_REPORT_FORMATS_EXCERPTS_H

#include <stdio.h>

#include "report/report.h"

#define CLT_LINES_AROUND 3

/* The items of a JSON array: {"path": PATH, "lines": {"41": TEXT, ...}} for each source file. */
void clt_print_excerpts(const struct clt_report *report, FILE *out);

#endif
