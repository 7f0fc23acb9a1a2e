/* The parts of the short cuts that are not worth inlining. */
#include "registry/lifetime/quick_create.h"
#include "registry/lifetime/quick_release.h"

bool clt_quick_recall_parent(const struct clt_thread_state *self, struct clt_memo *memo,
                             const void *parent)
{
    return clt_family_recall(self, memo, clt_index_find_live(parent).ref) &&
           clt_memo_is_of(memo, parent);
}

void clt_quick_disown(struct clt_thread_state *self, const struct clt_memo *parent)
{
    clt_family_count_own(parent, false);
    clt_lifetime_collect(self, parent->ref);
}

void clt_quick_leave_other(struct clt_thread_state *self, struct clt_memo *memo, clt_ref parent)
{
    clt_family_recall(self, memo, parent);
    clt_lifetime_collect(self, clt_death_leave(self, parent));
}

void clt_quick_create_slowly(struct clt_call call, clt_kind kind, const void *handle,
                             const void *parent, uint64_t value)
{
    struct clt_birth birth = clt_quick_birth(kind, handle, parent, value);
    clt_lifetime_create(call, &birth);
}

void clt_track_create(struct clt_call call, clt_kind kind, const void *handle, const void *parent,
                      uint64_t bytes, uint64_t detail)
{
    if (kind == CLT_EVENT) {
        clt_quick_create(call, CLT_EVENT, handle, parent, detail);
    } else if (kind == CLT_BUFFER) {
        clt_quick_create(call, CLT_BUFFER, handle, parent, bytes);
    } else {
        struct clt_birth birth = {kind, (uintptr_t)handle, parent, bytes, detail, 0};
        clt_lifetime_create(call, &birth);
    }
}
