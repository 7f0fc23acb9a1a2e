/* One process that the command follows, from its first OpenCL call to its place in the report. */
#ifndef CLT_CLI_SUPERVISE_FOLLOWED_PROCESS_H
#define CLT_CLI_SUPERVISE_FOLLOWED_PROCESS_H

#include <sys/types.h>

#include "report/report.h"

struct clt_followed {
    pid_t pid;
    uint64_t identity;
    int ledger;
    bool is_live; /* false if `ledger` is a copy */
    struct clt_reader *reader;
    int ending; /* readable once the process has ended; -1 on older kernels */
    struct clt_ledger_sampler *history; /* NULL if it is not sampled */
    double next_visit;
    struct clt_followed *next;
};

/* These two take over `ledger`, which may be -1. Open returns NULL, with a message, if it is bad.
 */
struct clt_followed *clt_followed_open(pid_t pid, int ledger, bool is_live, bool samples);
/* Moves on to a newer copy of the ledger. */
void clt_followed_update(struct clt_followed *tracked, int ledger, bool is_live);

bool clt_followed_is_running(const struct clt_followed *tracked);

/* The work due at `next_visit`, shared among `crowd` processes. False if this one has ended. */
bool clt_followed_visit(struct clt_followed *tracked, size_t crowd);

/* Adds the process to `report`, and frees it. */
void clt_followed_close(struct clt_followed *tracked, struct clt_report *report, bool is_running);

#endif
