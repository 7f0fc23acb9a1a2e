/* What changed between two reports, by site. */
#ifndef CLT_REPORT_DIFF_H
#define CLT_REPORT_DIFF_H

#include "report/report.h"

struct clt_amount {
    uint64_t count;
    uint64_t bytes;
    uint64_t kept_alive_bytes;
    uint64_t excused; /* the part of `count` that is a note and still reachable */
};

struct clt_change {
    /*
     * The site's findings: the newer report's, if it has any. A site that one report knows only by
     * its native frames may be several lines of a script in the other.
     */
    const struct clt_report_finding *finding;
    const struct clt_report_finding *others[CLT_EXAMPLES_MAX];
    size_t other_count;
    struct clt_amount before;
    struct clt_amount after;
    bool is_new_error;
};

struct clt_diff {
    const struct clt_report *older;
    const struct clt_report *newer;
    struct clt_change *changes; /* to free. New errors come first, then what grew most */
    size_t count;
    size_t new_errors;
    size_t grown;
};

static inline uint64_t clt_distance(uint64_t before, uint64_t after)
{
    return after > before ? after - before : before - after;
}

/* Both reports must outlive the result. */
struct clt_diff clt_report_diff(const struct clt_report *older, const struct clt_report *newer);

/* Whether there is more of it, or it is a new error for another reason. */
bool clt_change_grew(const struct clt_change *change);

#endif
