/* One process that the command follows, from its first OpenCL call to its place in the report. */
#ifndef CLT_CLI_SUPERVISE_FOLLOWED_PROCESS_H
#define CLT_CLI_SUPERVISE_FOLLOWED_PROCESS_H

#include <sys/types.h>

#include "cli/supervise/go_exit.h"
#include "report/ledger/reader.h"
#include "report/report.h"

struct clt_followed {
    pid_t pid;
    uint64_t identity;
    int ledger;
    bool is_live; /* false if `ledger` is a copy */
    struct clt_reader *reader;
    int pidfd; /* readable once the process has ended; -1 on older kernels */
    struct clt_ledger_sampler *sampler; /* NULL if it is not sampled */
    double next_visit;                  /* on the clock of clt_now */
    struct clt_go_program go;
    struct clt_followed *next;
};

/* Takes over `ledger`, which may be -1. Returns NULL if it cannot be read. */
struct clt_followed *clt_followed_open(pid_t pid, int ledger, bool is_live, bool samples);
/* Takes over `ledger` likewise, and reads it from now on if the earlier one was a copy. */
void clt_followed_update(struct clt_followed *process, int ledger, bool is_live);

bool clt_followed_is_running(const struct clt_followed *process);

/*
 * Call at `next_visit`, to take a sample. The more processes there are, the later the next one is.
 * Returns false if the process has ended.
 */
bool clt_followed_visit(struct clt_followed *process, size_t process_count);

/* Adds the process to `report`, and frees it. */
void clt_followed_close(struct clt_followed *process, struct clt_report *report, bool is_running);

#endif
