/* What the object API needs of the registry: generations, its own references, and side data. */
#include "registry/api/api_refs.h"

#include "registry/checks/verdict.h"
#include "registry/lifetime/lifetime.h"
#include "registry/store/children.h"
#include "registry/store/details.h"
#include "registry/store/pool.h"

uint64_t clt_ownership_find(const void *handle, enum clt_expect expect)
{
    struct clt_entry entry = clt_index_find_live(handle);
    if (!entry.record || !clt_expect_accepts(expect, clt_load(entry.record->kind)))
        return 0;
    clt_record_set_flag(entry.record, CLT_RECORD_REMEMBERED);
    return clt_generation_make(entry.ref, entry.state);
}

uint64_t clt_ownership_take(const void *handle)
{
    struct clt_entry entry = clt_index_find_live(handle);
    if (clt_state_phase(entry.state) != CLT_PHASE_HELD)
        return 0;
    struct clt_record *record = entry.record;
    if (clt_kind_is_root(clt_load(record->kind))) {
        /* Its references are not counted. */
    } else if (clt_state_references(entry.state) == 1) {
        /* The only reference is the caller's, so no other thread has a right to the object. */
        clt_store(record->flags, clt_load(record->flags) | CLT_RECORD_REMEMBERED);
        clt_store(record->owned, 1);
    } else {
        clt_record_set_flag(record, CLT_RECORD_REMEMBERED);
        uint16_t owned = clt_load(record->owned);
        do {
            if (owned == UINT16_MAX)
                return 0;
        } while (!clt_cas(record->owned, &owned, owned + 1));
    }
    return clt_generation_make(entry.ref, entry.state);
}

enum clt_drop clt_ownership_drop(uint64_t generation)
{
    struct clt_record *record = clt_generation_record(generation);
    uint64_t state = clt_load_acquire(record->state);
    if (!clt_generation_matches(generation, state) || clt_state_phase(state) != CLT_PHASE_HELD)
        return CLT_DROP_NONE;
    uint16_t owned = clt_load(record->owned);
    if (owned && clt_state_references(state) == 1) {
        clt_store(record->owned, 0);
        return CLT_DROP_LAST;
    }
    while (owned && !clt_cas(record->owned, &owned, owned - 1))
        continue;
    if (!owned)
        return CLT_DROP_NONE;
    return owned == 1 ? CLT_DROP_LAST : CLT_DROP_SHARED;
}

bool clt_ownership_is_lent(uint64_t generation)
{
    const struct clt_local *local = clt_local_self();
    if (!local || !clt_pool_has(clt_generation_ref(generation)))
        return false;
    uint64_t state = clt_load_acquire(clt_generation_record(generation)->state);
    return clt_generation_matches(generation, state) && clt_state_is_live(state) &&
           (local->callback == generation || clt_load(local->thread->dispatching));
}

void clt_ownership_report_stale(struct clt_call call, const void *handle, uint64_t generation,
                                clt_kind kind, bool releasing)
{
    struct clt_record object = {.handle = (uintptr_t)handle, .kind = (uint8_t)kind};
    if (!clt_local_self() ||
        (!clt_check_recall(generation, &object) && clt_index_was_inherited((uintptr_t)handle)))
        return;
    struct clt_misuse misuse = {CLT_FINDING_USE_AFTER_RELEASE, clt_expect_of(kind), &object, -1, 0};
    if (releasing)
        misuse.id = CLT_FINDING_DOUBLE_RELEASE;
    else if (clt_state_phase(object.state) == CLT_PHASE_KEPT)
        misuse.id = CLT_FINDING_KEPT_ALIVE_USE;
    clt_finding_report(call, &misuse);
}

bool clt_ownership_children(uint64_t generation, uint64_t **children, size_t *count)
{
    return clt_family_children(generation, children, count);
}

struct clt_attachment *clt_ownership_attach(uint64_t generation, struct clt_attachment *attachment)
{
    struct clt_local *local = clt_local_self();
    if (!local || !clt_pool_has(clt_generation_ref(generation)) ||
        !clt_lifetime_pin(local, generation))
        return NULL;
    struct clt_extra *extra = clt_extra_of(clt_generation_record(generation));
    struct clt_attachment *present = NULL;
    if (extra && clt_cas(extra->attachment, &present, attachment))
        present = attachment;
    clt_lifetime_unpin(local, clt_generation_ref(generation));
    return present;
}
