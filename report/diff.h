/* What changed between two reports, by site. */
#ifndef CLT_REPORT_DIFF_H
#define CLT_REPORT_DIFF_H

#include "report/change.h"
#include "report/report.h"

struct clt_diff {
    const struct clt_report *older;
    const struct clt_report *newer;
    struct clt_change *changes; /* to free. New errors come first, then what grew most */
    size_t count;
    size_t new_errors;
    size_t grown;
};

/* Both reports must outlive the result. */
struct clt_diff clt_report_diff(const struct clt_report *older, const struct clt_report *newer);

/* Whether there is more of it, or it is a new error for another reason. */
bool clt_change_grew(const struct clt_change *change);

#endif
