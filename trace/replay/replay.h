/* What replay's caller gives it, and learns from it. */
#ifndef CLT_TRACE_REPLAY_REPLAY_H
#define CLT_TRACE_REPLAY_REPLAY_H

#include "report/report.h"
#include "report/support/xalloc.h"

extern struct clt_replay {
    struct clt_report *report; /* gets each process as it ends */
    FILE *log;
    bool is_rehearsal; /* a first pass, whose warnings the second will give */

    uint64_t unknown_events;
    uint64_t unknown_fields;
    uint64_t damaged_events;
    uint64_t missing_changes;
    uint64_t cut_calls;
    uint64_t newest_version;
} clt_replay;

/* Opens the ledger, and turns the public queries to it. A second call voids all earlier sites. */
void clt_replay_start(void);

#define clt_process_select(host, pid) clt_replay_start()

#endif
