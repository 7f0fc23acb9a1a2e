/* Decides what a use or a release of a handle proves. */
#include "registry/checks/verdict.h"

#include <string.h>

#include "registry/process.h"
#include "registry/store/pool.h"
#include "registry/store/thread_state.h"

#define NO_FINDING CLT_FINDING_COUNT

static bool system_pointers;

bool clt_check_is_blind(void)
{
    return clt_load(clt_ledger->gaps) & (CLT_GAP_MEMORY | CLT_GAP_UNMODELLED | CLT_GAP_UNWRAPPED);
}

bool clt_check_read(uint64_t key, struct clt_record *object, uint64_t *generation)
{
    for (;;) {
        struct clt_entry entry = clt_index_find(key);
        if (clt_state_phase(entry.state) < CLT_PHASE_HELD)
            return false;
        if (clt_record_read(entry.record, object) && object->handle == key) {
            *generation = clt_id_make(entry.ref, object->state);
            return true;
        }
    }
}

bool clt_check_recall(uint64_t generation, struct clt_record *object)
{
    /* A forked child has the parent's generations, but not its records. */
    if (!clt_pool_has(clt_id_ref(generation)))
        return false;
    const struct clt_record *record = clt_id_record(generation);
    struct clt_record copy;
    for (;;) {
        uint64_t state = clt_load_acquire(record->state);
        if (!clt_id_matches(generation, state) || clt_state_phase(state) < CLT_PHASE_HELD)
            break;
        if (clt_record_read(record, &copy) && clt_id_matches(generation, copy.state)) {
            *object = copy;
            return true;
        }
    }
    struct clt_tombstone tombstone;
    if (!clt_pool_find_tombstone(generation, &tombstone))
        return false;
    *object = (struct clt_record){
        .handle = tombstone.handle,
        .state = clt_state_with(0, CLT_PHASE_DEAD, 0),
        .bytes = tombstone.bytes,
        .created = tombstone.created,
        .last_site = tombstone.released,
        .kind = (uint8_t)tombstone.kind,
    };
    return true;
}

static bool is_pointer(clt_kind kind)
{
    return clt_type_accepts(CLT_TYPE_ALLOCATION, kind);
}

static clt_finding_id judge_dead(const struct clt_record *object, enum clt_handle_type type,
                                 bool releasing)
{
    if (object->flags & CLT_RECORD_SEEN_AFTER_DEATH)
        return NO_FINDING;
    /* Handles and allocations share malloc's addresses, so one's past says nothing of the other. */
    if (clt_check_is_blind() || is_pointer(object->kind) != (type == CLT_TYPE_ALLOCATION))
        return CLT_FINDING_UNKNOWN_HANDLE;
    return releasing ? CLT_FINDING_DOUBLE_RELEASE : CLT_FINDING_USE_AFTER_RELEASE;
}

static clt_finding_id judge(const struct clt_thread_state *self, const struct clt_record *object,
                            uint64_t generation, enum clt_handle_type type, bool releasing)
{
    enum clt_phase phase = clt_state_phase(object->state);
    bool fits = clt_type_accepts(type, object->kind);
    /* An observer of a release may still ask the driver about the object. */
    bool is_observer = clt_load(self->thread->dispatching) && !releasing;
    if (phase == CLT_PHASE_DYING && fits && is_observer)
        return NO_FINDING;
    if (!clt_state_is_live(object->state))
        return judge_dead(object, type, releasing);
    if (!fits)
        return phase == CLT_PHASE_HELD || !clt_check_is_blind() ? CLT_FINDING_WRONG_KIND
                                                                : CLT_FINDING_UNKNOWN_HANDLE;
    if (phase == CLT_PHASE_HELD)
        return NO_FINDING;
    if (releasing)
        return CLT_FINDING_DOUBLE_RELEASE;
    return is_observer || self->callback == generation ? NO_FINDING : CLT_FINDING_KEPT_ALIVE_USE;
}

static __attribute__((noinline)) bool check(struct clt_call call, uint64_t key,
                                            enum clt_handle_type type, bool releasing)
{
    struct clt_thread_state *self = clt_thread_state_self();
    if (!self)
        return true;
    struct clt_record object;
    uint64_t generation;
    clt_finding_id id = CLT_FINDING_UNKNOWN_HANDLE;
    if (clt_check_read(key, &object, &generation))
        id = judge(self, &object, generation, type, releasing);
    if (id == NO_FINDING || (id == CLT_FINDING_UNKNOWN_HANDLE && clt_index_was_inherited(key)))
        return true;
    if (id == CLT_FINDING_UNKNOWN_HANDLE)
        object = (struct clt_record){.handle = key, .kind = clt_finding_expected_kind(type)};
    return clt_finding_report(call, &(struct clt_misuse){id, type, &object, -1, 0});
}

bool clt_check_release(struct clt_call call, uint64_t key, enum clt_handle_type type)
{
    return check(call, key, type, true);
}

bool clt_track_use_slow(struct clt_call call, const void *handle, enum clt_handle_type type)
{
    if (!handle)
        return true;
    /* A held object comes here when it is outside its home bucket, or has lost its hint. */
    struct clt_entry entry = clt_index_find((uintptr_t)handle);
    if (clt_state_phase(entry.state) == CLT_PHASE_HELD &&
        clt_type_accepts(type, clt_load(entry.record->kind)))
        return true;
    return check(call, (uintptr_t)handle, type, false);
}

bool clt_track_use_list(struct clt_call call, const void *handles, size_t count,
                        enum clt_handle_type type)
{
    bool allowed = true;
    for (size_t i = 0; handles && i < count; i++)
        allowed &= clt_track_use(call, ((const void *const *)handles)[i], type);
    return allowed;
}

struct search {
    uint64_t pointer;
    bool found;
};

static bool visit_allocation(clt_ref ref, void *user)
{
    struct search *search = user;
    const struct clt_record *record = clt_record_at(ref);
    search->found = clt_state_is_live(clt_load_acquire(record->state)) &&
                    is_pointer(clt_load(record->kind)) &&
                    search->pointer - clt_load(record->handle) < clt_load(record->bytes);
    return !search->found;
}

bool clt_track_use_pointer(struct clt_call call, const void *pointer)
{
    struct clt_entry entry = pointer ? clt_index_find((uintptr_t)pointer) : (struct clt_entry){0};
    if (clt_state_phase(entry.state) != CLT_PHASE_DEAD || clt_load(system_pointers) ||
        clt_check_is_blind() || !is_pointer(clt_load(entry.record->kind)) ||
        (clt_load(entry.record->flags) & CLT_RECORD_SEEN_AFTER_DEATH))
        return true;
    struct search search = {(uintptr_t)pointer, false};
    clt_pool_each(visit_allocation, &search);
    if (!search.found)
        return check(call, (uintptr_t)pointer, CLT_TYPE_ALLOCATION, false);
    /* It lies inside a newer allocation. Remember that, so as not to search again. */
    clt_record_set_flag(entry.record, CLT_RECORD_SEEN_AFTER_DEATH);
    return true;
}

void clt_track_system_pointers(void)
{
    clt_store(system_pointers, true);
}

void clt_track_unmodelled(const char *name)
{
    if (!clt_process_start())
        return;
    if (!clt_load(clt_summary->unmodelled))
        clt_store_release(clt_summary->unmodelled, clt_ledger_intern(name, strlen(name)));
    clt_ledger_note_gap(CLT_GAP_UNMODELLED);
}
