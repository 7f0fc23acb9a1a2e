/* A release out of line, and its rarer ends. */
#include "registry/lifetime/release.h"

#include "registry/checks/bad_pointer.h"
#include "registry/store/mapping_key.h"

struct clt_release_ticket clt_track_release_begin(struct clt_call call, const void *handle,
                                                  enum clt_handle_type type)
{
    struct clt_thread_state *self = clt_thread_state_self();
    for (;;) {
        struct clt_entry entry = clt_index_find((uintptr_t)handle);
        if (!clt_entry_is_held(&entry, type)) {
            bool allowed = type == CLT_TYPE_ALLOCATION
                               ? clt_check_free(call, handle)
                               : clt_check_handle(call, handle, type, CLT_USE_RELEASED);
            return (struct clt_release_ticket){.step = allowed ? CLT_RELEASE_UNTRACKED
                                                               : CLT_RELEASE_REFUSED};
        }
        /* A release that cannot be counted must not leave a leak. */
        if (!self)
            clt_record_set_flag(entry.record, CLT_RECORD_IGNORED);
        if (!self || clt_record_has(entry.record, CLT_TRAIT_ROOT))
            return (struct clt_release_ticket){.step = CLT_RELEASE_UNTRACKED};
        struct clt_release_ticket ticket =
            clt_release_held(self, call, &entry, (uintptr_t)handle, clt_type_kinds(type));
        if (ticket.step != CLT_RELEASE_UNTRACKED)
            return ticket;
    }
}

struct clt_release_ticket clt_track_enqueued_release_begin(struct clt_call call, const void *handle,
                                                           enum clt_handle_type type)
{
    struct clt_entry entry = clt_index_find_live(handle);
    if (entry.record && clt_entry_is_held(&entry, type))
        clt_doubt_command(clt_id_make(entry.ref, entry.state));
    return clt_track_release_begin(call, handle, type);
}

void clt_track_release_end(struct clt_release_ticket ticket, bool succeeded)
{
    clt_track_release_end_inline(ticket, succeeded);
}

static void roll_back(struct clt_thread_state *self, clt_object_id id, enum clt_release_step step,
                      clt_ref retained)
{
    struct clt_record *record = clt_id_record(id);
    if (step == CLT_RELEASE_LAST) {
        clt_store(record->last_site, retained);
        clt_store_release(record->state,
                          clt_state_with(clt_load(record->state), CLT_PHASE_HELD, 1));
        clt_notify(CLT_EVENT_RETAINED, record, id, retained, 1);
        return;
    }
    clt_lifetime_retain(id, retained);
    if (step == CLT_RELEASE_OUTLIVED)
        clt_lifetime_unpin(self, clt_id_ref(id));
}

static void end_outlived(struct clt_thread_state *self, clt_object_id id)
{
    struct clt_record *record = clt_id_record(id);
    clt_kind kind = clt_load(record->kind);
    /* Raw code may have released the object API's reference. */
    if (clt_state_phase(clt_load(record->state)) == CLT_PHASE_KEPT_ALIVE)
        clt_store(record->api_references, 0);
    /* Freeing an allocation ends its mapping. */
    if (clt_kind_has(kind, CLT_TRAIT_POINTER)) {
        struct clt_entry mapping = clt_index_find(clt_mapping_key(id, clt_load(record->handle)));
        if (mapping.record)
            clt_lifetime_retire(self, clt_id_make(mapping.ref, mapping.state));
    }
    clt_children_synchronize(self, clt_children_of(record, CLT_ALL_KINDS));
    clt_lifetime_unpin(self, clt_id_ref(id));
}

void clt_release_end_alive(struct clt_thread_state *self, clt_object_id id,
                           enum clt_release_step step, clt_ref retained, bool succeeded)
{
    if (succeeded)
        end_outlived(self, id);
    else
        roll_back(self, id, step, retained);
}
