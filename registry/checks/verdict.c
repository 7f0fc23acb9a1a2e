/* Decides what the use or the release of a handle proves. */
#include "registry/checks/verdict.h"

#include "registry/store/allocations.h"
#include "registry/store/thread_state.h"
#include "registry/track.h"

static bool system_pointers;

void clt_track_system_pointers(void)
{
    clt_store(system_pointers, true);
}

bool clt_has_system_pointers(void)
{
    return clt_load(system_pointers);
}

bool clt_has_missed_calls(void)
{
    return clt_load(clt_ledger->gaps) & CLT_GAPS_HIDING_OBJECTS;
}

static bool is_in_observer(void)
{
    return clt_thread_current && clt_load(clt_thread_current->dispatching);
}

bool clt_is_borrowed(clt_object_id id)
{
    const struct clt_thread_state *self = clt_thread_state_peek();
    return is_in_observer() || (self && self->callback.pin == id);
}

static clt_finding_id verdict_on_dead(const struct clt_suspect *suspect, enum clt_handle_type type,
                                      enum clt_use use)
{
    const struct clt_record *object = &suspect->object;
    if (object->flags & CLT_RECORD_IN_DOUBT && use != CLT_USE_RELEASED)
        return CLT_NO_FINDING;
    if (!suspect->is_certain) {
        if (object->flags & CLT_RECORD_SEEN_AFTER_DEATH)
            return CLT_NO_FINDING;
        /* Handles and allocations share malloc's addresses: one's past says nothing of the other.
         */
        if (clt_has_missed_calls() ||
            clt_kind_has(object->kind, CLT_TRAIT_POINTER) != (type == CLT_TYPE_ALLOCATION))
            return CLT_FINDING_UNKNOWN_HANDLE;
    }
    if (use == CLT_USE_LAUNCHED)
        return CLT_FINDING_STALE_ARGUMENT;
    return use == CLT_USE_RELEASED ? CLT_FINDING_DOUBLE_RELEASE : CLT_FINDING_USE_AFTER_RELEASE;
}

clt_finding_id clt_verdict(const struct clt_suspect *suspect, enum clt_handle_type type,
                           enum clt_use use)
{
    enum clt_phase phase = clt_state_phase(suspect->object.state);
    bool fits = clt_type_accepts(type, suspect->object.kind);
    /* An observer of a release may still ask the driver about the object. */
    if (phase == CLT_PHASE_DYING && fits && use != CLT_USE_RELEASED && is_in_observer())
        return CLT_NO_FINDING;
    if (!clt_state_is_live(suspect->object.state))
        return verdict_on_dead(suspect, type, use);
    if (!fits)
        return phase == CLT_PHASE_HELD || !clt_has_missed_calls() ? CLT_FINDING_WRONG_KIND
                                                                  : CLT_FINDING_UNKNOWN_HANDLE;
    if (phase == CLT_PHASE_HELD)
        return CLT_NO_FINDING;
    if (use == CLT_USE_RELEASED)
        return CLT_FINDING_DOUBLE_RELEASE;
    return clt_is_borrowed(suspect->id) ? CLT_NO_FINDING : CLT_FINDING_KEPT_ALIVE_USE;
}

struct given {
    const void *handle;
    const char *list; /* NULL if it is in none */
    size_t index;
    bool is_known; /* the index has it. It may then be a mapping's key, which is no address */
};

/* Linux maps no first page, and nothing past 52 bits unasked. The top byte may be a tag. */
static bool may_be_address(const void *handle)
{
    return (uintptr_t)handle >= 4096 && !((uint64_t)(uintptr_t)handle >> 52 & 0xf);
}

static void explain(struct clt_cause *cause, const void *facts)
{
    const struct given *given = facts;
    if (given->list)
        clt_line_add(&cause->line, "it is %s[%zu]", given->list, given->index);
    if (!given->is_known && !may_be_address(given->handle))
        clt_line_add(&cause->line, "%s%p is no address, as if it were uninitialised",
                     given->list ? ", and " : "", given->handle);
}

static bool check(struct clt_call call, struct given given, enum clt_handle_type type,
                  enum clt_use use)
{
    const void *handle = given.handle;
    if (!handle || !clt_thread_state_self())
        return true;
    struct clt_suspect suspect = {0};
    struct clt_misuse misuse = {CLT_FINDING_UNKNOWN_HANDLE, &suspect.object, .expected = type,
                                .explain = explain, .facts = &given};
    given.is_known = clt_snapshot_by_key((uintptr_t)handle, &suspect.object, &suspect.id);
    if (given.is_known)
        misuse.id = clt_verdict(&suspect, type, use);
    if (misuse.id == CLT_FINDING_UNKNOWN_HANDLE) {
        if (clt_index_was_inherited((uintptr_t)handle))
            return true;
        suspect.object =
            (struct clt_record){.handle = (uintptr_t)handle, .kind = clt_widest_kind(type)};
    }
    return misuse.id == CLT_NO_FINDING || clt_finding_report(call, &misuse);
}

bool clt_check_handle(struct clt_call call, const void *handle, enum clt_handle_type type,
                      enum clt_use use)
{
    return check(call, (struct given){.handle = handle}, type, use);
}

bool clt_check_entry(struct clt_call call, const void *handle, enum clt_handle_type type,
                     const char *list, size_t index)
{
    return check(call, (struct given){.handle = handle, .list = list, .index = index}, type,
                 CLT_USE_PASSED);
}

static void explain_handle(struct clt_cause *cause, const void *facts)
{
    (void)facts;
    clt_line_add(&cause->line, "the driver takes this handle for the address of shared memory");
}

bool clt_check_pointer(struct clt_call call, const void *pointer,
                       const struct clt_argument_place *place)
{
    struct clt_entry entry = pointer ? clt_index_find((uintptr_t)pointer) : (struct clt_entry){0};
    if (!entry.record || clt_has_missed_calls())
        return true;
    if (!clt_record_has(entry.record, CLT_TRAIT_POINTER)) {
        struct clt_record object;
        return clt_state_phase(entry.state) != CLT_PHASE_HELD ||
               clt_allocation_around(pointer).id ||
               !clt_snapshot_by_id(clt_id_make(entry.ref, entry.state), &object) ||
               clt_finding_report(call, &(struct clt_misuse){CLT_FINDING_WRONG_KIND, &object,
                                                             .expected = CLT_TYPE_ALLOCATION,
                                                             .argument = place,
                                                             .explain = explain_handle});
    }
    /* Any address may be good: host memory on some devices, or the inside of another allocation. */
    if (clt_state_phase(entry.state) != CLT_PHASE_DEAD || clt_has_system_pointers())
        return true;
    if (clt_allocation_around(pointer).id)
        clt_record_set_flag(entry.record, CLT_RECORD_SEEN_AFTER_DEATH);
    return clt_check_handle(call, pointer, CLT_TYPE_ALLOCATION, CLT_USE_PASSED);
}
