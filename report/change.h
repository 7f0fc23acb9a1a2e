/* One site's figures in an older and a newer report. */
#ifndef CLT_REPORT_CHANGE_H
#define CLT_REPORT_CHANGE_H

#include "report/findings.h"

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

static inline uint64_t clt_distance(uint64_t before, uint64_t after)
{
    return after > before ? after - before : before - after;
}

#endif
