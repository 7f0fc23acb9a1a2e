/* The formats for programs and browsers. Each takes a sorted report. */
#ifndef CLT_REPORT_FORMATS_FORMATS_H
#define CLT_REPORT_FORMATS_FORMATS_H

#include <stdio.h>

#include "report/formats/results.h"
#include "report/report.h"

#define CLT_JSON_FORMAT "cltrack-report"
#define CLT_JSON_VERSION 1

/* The word in JSON for a clt_end. */
const char *clt_end_name(unsigned end);

void clt_write_json(const struct clt_report *report, FILE *out);
void clt_write_html(const struct clt_report *report, FILE *out);
void clt_write_suppressions(const struct clt_report *report, FILE *out);
void clt_write_folded(const struct clt_report *report, bool by_count, FILE *out);

void clt_write_sarif(const struct clt_results *results, FILE *out);
void clt_write_github(const struct clt_results *results, FILE *out);
void clt_write_junit(const struct clt_results *results, FILE *out);

#endif
