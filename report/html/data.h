/*
 * The data that the page's scripts get. It has the words and choices of the text format, so that
 * the scripts only lay them out. It is no stored format: report/page/data.js is its only reader.
 */
#ifndef CLT_REPORT_HTML_DATA_H
#define CLT_REPORT_HTML_DATA_H

#include "report/html/stacks.h"

/* An object with the members "verdict", "notices" and "tiles". */
json_t *clt_page_summary(const struct clt_report *report);

/* The members "processes" and "highest_process". */
void clt_page_print_processes(const struct clt_report *report, struct clt_page_stacks *stacks,
                              FILE *out);

/* The members "ids", "findings" and "shared_bytes". */
void clt_page_print_findings(const struct clt_report *report, struct clt_page_stacks *stacks,
                             FILE *out);

#endif
