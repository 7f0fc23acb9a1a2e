/* Misuse findings: counting them in the ledger, having them printed, and acting on them. */
#ifndef CLT_REGISTRY_CHECKS_FINDING_H
#define CLT_REGISTRY_CHECKS_FINDING_H

#include "registry/track.h"

struct clt_misuse {
    clt_finding_id id;
    enum clt_handle_type type;
    /* A copy of the object's record, or as much of one as is known: at least `handle` and `kind`.
     */
    const struct clt_record *object;
    int32_t argument; /* the index of a kernel argument, or -1 */
    clt_ref kernel;   /* the name of that argument's kernel */
};

/* Reports one occurrence. False if the call must be refused; with on-misuse=abort, no return. */
bool clt_finding_report(struct clt_call call, const struct clt_misuse *misuse);

/* The widest kind that meets `type`, to stand for a handle of which nothing is known. */
clt_kind clt_finding_expected_kind(enum clt_handle_type type);

/* The errors so far that were not suppressed. */
size_t clt_finding_error_count(void);

void clt_finding_after_fork(void);

#endif
