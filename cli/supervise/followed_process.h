/* One process that the command follows, from its first OpenCL call to its place in the report. */
#ifndef CLT_CLI_SUPERVISE_FOLLOWED_PROCESS_H
#define CLT_CLI_SUPERVISE_FOLLOWED_PROCESS_H

#include <sys/types.h>

#include "report/report.h"

struct clt_tracked {
    pid_t pid;
    uint64_t identity;
    int ledger;
    bool is_live; /* false if `ledger` is a copy */
    struct clt_view *view;
    int ending;                  /* readable once the process has ended; -1 on older kernels */
    struct clt_history *history; /* NULL if it is not sampled */
    double next_visit;
    struct clt_tracked *next;
};

/* These two take over `ledger`, which may be -1. Open returns NULL, with a message, if it is bad.
 */
struct clt_tracked *clt_tracked_open(pid_t pid, int ledger, bool is_live, bool samples);
/* Moves on to a newer copy of the ledger. */
void clt_tracked_update(struct clt_tracked *tracked, int ledger, bool is_live);

bool clt_tracked_is_running(const struct clt_tracked *tracked);

/* The work due at `next_visit`, shared among `crowd` processes. False if this one has ended. */
bool clt_tracked_visit(struct clt_tracked *tracked, size_t crowd);

/* Adds the process to `report`, and frees it. */
void clt_tracked_close(struct clt_tracked *tracked, struct clt_report *report, bool is_running);

#endif
