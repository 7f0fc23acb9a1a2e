/* What the object API needs of the registry: generations, its own references, and side data. */
#include "registry/api/api_refs.h"

#include "registry/checks/verdict.h"
#include "registry/lifetime/lifetime.h"
#include "registry/store/children.h"
#include "registry/store/details.h"
#include "registry/store/pool.h"

uint64_t clt_api_find(const void *handle, enum clt_handle_type type)
{
    struct clt_entry entry = clt_index_find_live(handle);
    if (!entry.record || !clt_type_accepts(type, clt_load(entry.record->kind)))
        return 0;
    clt_record_set_flag(entry.record, CLT_RECORD_NEEDS_TOMBSTONE);
    return clt_id_make(entry.ref, entry.state);
}

uint64_t clt_api_take(const void *handle)
{
    struct clt_entry entry = clt_index_find_live(handle);
    if (clt_state_phase(entry.state) != CLT_PHASE_HELD)
        return 0;
    struct clt_record *record = entry.record;
    if (clt_kind_has(clt_load(record->kind), CLT_TRAIT_ROOT)) {
        /* Its references are not counted. */
    } else if (clt_state_references(entry.state) == 1) {
        /* The only reference is the caller's, so no other thread has a right to the object. */
        clt_store(record->flags, clt_load(record->flags) | CLT_RECORD_NEEDS_TOMBSTONE);
        clt_store(record->api_references, 1);
    } else {
        clt_record_set_flag(record, CLT_RECORD_NEEDS_TOMBSTONE);
        uint16_t owned = clt_load(record->api_references);
        do {
            if (owned == UINT16_MAX)
                return 0;
        } while (!clt_cas(record->api_references, &owned, owned + 1));
    }
    return clt_id_make(entry.ref, entry.state);
}

enum clt_drop clt_api_drop(uint64_t generation)
{
    struct clt_record *record = clt_id_record(generation);
    uint64_t state = clt_load_acquire(record->state);
    if (!clt_id_matches(generation, state) || clt_state_phase(state) != CLT_PHASE_HELD)
        return CLT_DROP_NONE;
    uint16_t owned = clt_load(record->api_references);
    if (owned && clt_state_references(state) == 1) {
        clt_store(record->api_references, 0);
        return CLT_DROP_LAST;
    }
    while (owned && !clt_cas(record->api_references, &owned, owned - 1))
        continue;
    if (!owned)
        return CLT_DROP_NONE;
    return owned == 1 ? CLT_DROP_LAST : CLT_DROP_SHARED;
}

bool clt_api_is_borrowed(uint64_t generation)
{
    const struct clt_thread_state *self = clt_thread_state_self();
    if (!self || !clt_pool_has(clt_id_ref(generation)))
        return false;
    uint64_t state = clt_load_acquire(clt_id_record(generation)->state);
    return clt_id_matches(generation, state) && clt_state_is_live(state) &&
           (self->callback == generation || clt_load(self->thread->dispatching));
}

void clt_api_report_stale(struct clt_call call, const void *handle, uint64_t generation,
                          clt_kind kind, bool releasing)
{
    struct clt_record object = {.handle = (uintptr_t)handle, .kind = (uint8_t)kind};
    if (!clt_thread_state_self() ||
        (!clt_check_recall(generation, &object) && clt_index_was_inherited((uintptr_t)handle)))
        return;
    struct clt_misuse misuse = {CLT_FINDING_USE_AFTER_RELEASE, clt_type_of(kind), &object, -1, 0};
    if (releasing)
        misuse.id = CLT_FINDING_DOUBLE_RELEASE;
    else if (clt_state_phase(object.state) == CLT_PHASE_KEPT_ALIVE)
        misuse.id = CLT_FINDING_KEPT_ALIVE_USE;
    clt_finding_report(call, &misuse);
}

int clt_api_released_argument(struct clt_call call, const void *kernel)
{
    const struct clt_record *record = clt_index_find_live(kernel).record;
    if (!record || clt_kernel_objects_are_held(record))
        return -1;
    clt_track_launch(call, kernel);
    uint64_t object;
    for (unsigned index = 0; (object = clt_kernel_next_object(record, &index)); index++)
        if (!clt_id_is_held(object))
            return (int)index;
    return -1;
}

bool clt_api_children(uint64_t generation, uint64_t **children, size_t *count)
{
    return clt_family_children(generation, children, count);
}

struct clt_attachment *clt_api_attach(uint64_t generation, struct clt_attachment *attachment)
{
    struct clt_thread_state *self = clt_thread_state_self();
    if (!self || !clt_pool_has(clt_id_ref(generation)) || !clt_lifetime_pin(self, generation))
        return NULL;
    struct clt_details *details = clt_details_of(clt_id_record(generation));
    struct clt_attachment *present = NULL;
    if (details && clt_cas(details->attachment, &present, attachment))
        present = attachment;
    clt_lifetime_unpin(self, clt_id_ref(generation));
    return present;
}
