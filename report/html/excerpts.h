/* The source lines around a report's frames. */
#ifndef CLT_REPORT_HTML_EXCERPTS_H
#define CLT_REPORT_HTML_EXCERPTS_H

#include <stdio.h>

#include "report/report.h"

#define CLT_LINES_AROUND 3

/* The lines that are wanted, by file. It starts as zeroes. */
struct clt_excerpts {
    struct clt_table sources;
};

/* `frame` has a path and a line. Returns the index of its file. */
size_t clt_excerpts_want(struct clt_excerpts *excerpts, const struct clt_source_frame *frame);

/*
 * Prints the items of a JSON array, and frees `excerpts`. Each file has {"lines": {"41": TEXT}},
 * and "is_changed" if it is newer than the report's first process or than a module built from it.
 */
void clt_excerpts_print(struct clt_excerpts *excerpts, const struct clt_report *report, FILE *out);

#endif
