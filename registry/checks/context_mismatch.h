/* context-mismatch: what spares a call the check, and the objects that its arguments do not show.
 */
#ifndef CLT_REGISTRY_CHECKS_CONTEXT_MISMATCH_H
#define CLT_REGISTRY_CHECKS_CONTEXT_MISMATCH_H

#include "registry/checks/verdict.h"
#include "registry/store/thread_state.h"

/* Caches the object of `handle` in `member`. Returns its context, or 0 if it is bound to none. */
clt_ref clt_look_up_member(struct clt_cached_member *member, const void *handle,
                           enum clt_handle_type type);

/* Whether `count` handles, or NULL, are all of `*context`. The first handle sets it, if it is 0. */
static CLT_ALWAYS_INLINE bool clt_share_context(struct clt_thread_state *self, clt_ref *context,
                                                const void *handles, size_t count,
                                                enum clt_handle_type type)
{
    struct clt_cached_member *member = &self->members[clt_type_group(type)];
    while (handles && count > 0) {
        const void *handle = ((const void *const *)handles)[--count];
        clt_ref own = clt_cached_is(&member->object, handle)
                          ? member->context
                          : clt_look_up_member(member, handle, type);
        if (*context && own != *context)
            return false;
        *context = own;
    }
    return true;
}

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
