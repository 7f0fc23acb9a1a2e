/*
 * Fingerprints: names for findings that outlast a rebuild, a warm cache and another order of tests.
 *
 * One is made from the innermost function of the outline. Callers join in only as far as they tell
 * it from the report's other findings, and findings with one outline are numbered by their lines.
 */
#ifndef CLT_REPORT_FINGERPRINT_H
#define CLT_REPORT_FINGERPRINT_H

#include "report/report.h"
#include "report/symbols/outline.h"

/* Adds those of a report's findings to a table, which the caller clears. */
void clt_fingerprints_add(struct clt_table *fingerprints, const struct clt_report *report);

/* 16 hexadecimal digits. The finding's report must have been added. */
const char *clt_fingerprint_of(const struct clt_table *fingerprints,
                               const struct clt_report_finding *finding);

/* The stack's OpenCL function, or NULL where a cache decides which one is called. */
const char *clt_lasting_call(const struct clt_report_finding *finding,
                             const struct clt_backtrace *stack);

/* In stripped code, only their objects' size tells sites apart in every build. 0 elsewhere. */
unsigned clt_size_class(const struct clt_report_finding *finding,
                        const struct clt_outline *outline);

#endif
