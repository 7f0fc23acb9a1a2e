/* Misuse findings: counting them in the ledger, having them printed, and acting on them. */
#ifndef CLT_REGISTRY_CHECKS_FINDING_H
#define CLT_REGISTRY_CHECKS_FINDING_H

#include <stddef.h>

#include "observers/line.h"
#include "registry/layout.h"
#include "registry/store/call.h"

/* Which argument of which kernel. */
struct clt_argument_place {
    clt_ref label; /* the kernel's name */
    int index;
};

/* The words in which a check explains one finding. */
struct clt_cause {
    struct clt_line line; /* it starts in lower case, and has no full stop */
    clt_ref site;         /* of an earlier call that it speaks of, to show as the other stack */
};

struct clt_misuse {
    clt_finding_id id;
    /* The rest may be left out. */
    /* A copy of the object's record, or as much as is known: at least `handle` and `kind`. */
    const struct clt_record *object;
    const struct clt_record *other; /* a copy of a second object's record */
    enum clt_handle_type expected;  /* what the call wanted, if not the object's own type */
    const struct clt_argument_place *argument;
    clt_ref other_site;    /* an earlier call, to show in place of the second object's creation */
    clt_ref context;       /* the site that created the object's context, */
    clt_ref other_context; /* and the second object's */
    clt_ref label;         /* a kernel's name, if not that of the argument or the object */
    cl_int error;          /* that the call returned */
    bool is_suspected;     /* it is not proven, so it is a note whatever its id */
    /* Runs only for the first occurrence of a finding, with no lock held. It may ask the driver. */
    void (*explain)(struct clt_cause *cause, const void *facts);
    const void *facts;
};

/*
 * Reports one occurrence. False if the call must be refused; with on-misuse=abort, no return. One
 * that differs from an earlier one only in its objects or its cause adds to that one's count.
 */
bool clt_finding_report(struct clt_call call, const struct clt_misuse *misuse);

/* Whether this call, which has failed, was found to be a misuse. It says so once. */
bool clt_finding_take_error(struct clt_call call);

/* The first kind that `type` accepts, to stand for a handle of which nothing is known. */
clt_kind clt_widest_kind(enum clt_handle_type type);

/* The errors so far that were not suppressed. */
size_t clt_finding_error_count(void);

#endif
