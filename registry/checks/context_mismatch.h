/* context-mismatch, for the objects that the model does not show among a call's arguments. */
#ifndef CLT_REGISTRY_CHECKS_CONTEXT_MISMATCH_H
#define CLT_REGISTRY_CHECKS_CONTEXT_MISMATCH_H

#include "registry/checks/verdict.h"

/* After a context was recorded. Calls are checked from the time that two are alive. */
void clt_contexts_add(const void *context);

/* Two live objects that have to be of one context. */
struct clt_pair {
    clt_object_id object;
    clt_object_id other;
    const char *name, *other_name; /* as the cause calls them */
    const struct clt_argument_place *argument;
    bool is_suspected;
};

bool clt_check_pair(struct clt_call call, const struct clt_pair *pair);

/* The allocations among `count` pointers that a command on `queue` frees. */
bool clt_check_freed_on(struct clt_call call, const void *queue, void *const *pointers,
                        size_t count);

#endif
