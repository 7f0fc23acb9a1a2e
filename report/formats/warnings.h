/* Sentences on what a report could not see. */
#ifndef CLT_REPORT_FORMATS_WARNINGS_H
#define CLT_REPORT_FORMATS_WARNINGS_H

#include "report/report.h"

struct clt_warnings {
    const char *texts[CLT_GAP_BITS + 2];
    size_t count;
};

struct clt_warnings clt_warnings_of(const struct clt_report *report);

#endif
