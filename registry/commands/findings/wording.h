/* What a finding about commands knows, and the line of its cause. */
#ifndef CLT_REGISTRY_COMMANDS_FINDINGS_WORDING_H
#define CLT_REGISTRY_COMMANDS_FINDINGS_WORDING_H

#include "registry/checks/finding.h"
#include "registry/commands/state/memory.h"

enum clt_conflict_type {
    CLT_CONFLICT_RACE,
    CLT_CONFLICT_MAPPED,
    CLT_CONFLICT_FREED,
    CLT_CONFLICT_FREED_UNDER_BUFFER,
    CLT_CONFLICT_CHANGED,
    CLT_CONFLICT_VANISHED,
    CLT_CONFLICT_SHARED_HOST,
    CLT_CONFLICT_POLLED,
    CLT_CONFLICT_AWAITED,
    CLT_CONFLICT_HELD_BYTES,
    CLT_CONFLICT_COUNT,
};

/* It holds copies only. The `memory` of its footprints is not followed once it is noted. */
struct clt_conflict {
    enum clt_conflict_type type;
    bool is_suspected;
    struct clt_footprint own;   /* of the call that the finding is at; its memory may be NULL */
    struct clt_footprint other; /* its `by.site` is the second stack */
    struct clt_range shared;
    uint64_t amount;
    /* The rest is filled in. */
    struct clt_record object;
    struct clt_conflict *next;
};

/* The `explain` of a clt_misuse whose facts are a conflict. */
void clt_conflict_explain(struct clt_cause *cause, const void *facts);

#endif
