/* What the object API needs of the registry: ids, its own references, and attachments. */
#include "registry/api/api_refs.h"

#include "registry/lifetime/kernel.h"
#include "registry/store/allocations.h"
#include "registry/store/details.h"

clt_object_id clt_api_find(const void *handle, enum clt_handle_type type)
{
    struct clt_entry entry = clt_index_find_live(handle);
    if (!entry.record || !clt_type_accepts(type, clt_load(entry.record->kind)))
        return 0;
    clt_record_set_flag(entry.record, CLT_RECORD_NEEDS_TOMBSTONE);
    return clt_id_make(entry.ref, entry.state);
}

clt_object_id clt_api_take(const void *handle)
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

enum clt_drop clt_api_drop(clt_object_id id)
{
    clt_fork_notice();
    struct clt_record *record = clt_id_record(id);
    uint64_t state = clt_load_acquire(record->state);
    if (!clt_id_matches(id, state) || clt_state_phase(state) != CLT_PHASE_HELD)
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

bool clt_api_is_borrowed(clt_object_id id)
{
    return clt_pool_has(clt_id_ref(id)) && clt_id_is_live(id) && clt_is_borrowed(id);
}

void clt_api_report_stale(struct clt_call call, const void *handle, clt_object_id id, clt_kind kind,
                          bool releasing)
{
    struct clt_suspect suspect = {{.handle = (uintptr_t)handle, .kind = (uint8_t)kind}, id, true};
    if (!clt_snapshot_by_id(id, &suspect.object) && clt_index_was_inherited((uintptr_t)handle))
        return;
    clt_finding_id verdict =
        clt_verdict(&suspect, clt_type_of(kind), releasing ? CLT_USE_RELEASED : CLT_USE_PASSED);
    if (verdict != CLT_NO_FINDING)
        clt_finding_report(
            call, &(struct clt_misuse){verdict, &suspect.object, .expected = clt_type_of(kind)});
}

static void explain_refusal(struct clt_cause *cause, const void *reason)
{
    clt_line_add(&cause->line, "the object API refused it: %s", (const char *)reason);
}

void clt_api_report_refusal(struct clt_call call, cl_int error, const char *reason)
{
    clt_finding_report(call, &(struct clt_misuse){CLT_FINDING_FAILED_CALL, .error = error,
                                                  .explain = explain_refusal, .facts = reason});
}

bool clt_api_is_shared(struct clt_call call, const void *pointer)
{
    if (clt_allocation_around(pointer).id || clt_has_system_pointers() || clt_has_missed_calls())
        return true;
    clt_check_pointer(call, pointer, NULL);
    return false;
}

bool clt_api_may_be_id(const void *handle, clt_object_id id)
{
    clt_fork_notice();
    return clt_pool_has(clt_id_ref(id)) || clt_index_was_inherited((uintptr_t)handle);
}

int clt_api_released_argument(struct clt_call call, const void *kernel)
{
    return clt_track_launch(clt_thread_state_peek(), call, kernel).released;
}

struct clt_attachment *clt_api_attach(clt_object_id id, struct clt_attachment *attachment)
{
    struct clt_thread_state *self = clt_thread_state_self();
    if (!self || !clt_pool_has(clt_id_ref(id)) || !clt_lifetime_pin(self, id))
        return NULL;
    struct clt_details *details = clt_details_of(clt_id_record(id));
    struct clt_attachment *present = NULL;
    if (details && clt_cas(details->attachment, &present, attachment))
        present = attachment;
    clt_lifetime_unpin(self, clt_id_ref(id));
    return present;
}
