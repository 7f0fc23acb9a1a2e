/* Misuse findings: counting them in the ledger, having them printed, and acting on them. */
#ifndef CLT_REGISTRY_CHECKS_FINDING_H
#define CLT_REGISTRY_CHECKS_FINDING_H

#include <stddef.h>

#include "registry/layout.h"
#include "registry/store/call.h"

/* Which argument of which kernel. */
struct clt_argument_place {
    const void *kernel;
    clt_ref label; /* the kernel's name */
    int index;
};

struct clt_misuse {
    clt_finding_id id;
    /* A copy of the object's record, or as much as is known: at least `handle` and `kind`. */
    const struct clt_record *object;
    /* The rest may be left out. */
    const struct clt_record *other; /* a copy of a second object's record */
    enum clt_handle_type expected;  /* what the call wanted, if not the object's own type */
    const struct clt_argument_place *argument;
};

/* Reports one occurrence. False if the call must be refused; with on-misuse=abort, no return. */
bool clt_finding_report(struct clt_call call, const struct clt_misuse *misuse);

/* The first kind that `type` accepts, to stand for a handle of which nothing is known. */
clt_kind clt_widest_kind(enum clt_handle_type type);

/* The errors so far that were not suppressed. */
size_t clt_finding_error_count(void);

#endif
