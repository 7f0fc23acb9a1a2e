/* Keeps one ledger entry for each distinct misuse, and finds it again without a lock. */
#include "registry/checks/finding.h"

#include <stdlib.h>
#include <string.h>

#include "core/alloc.h"
#include "core/channel/channel.h"
#include "core/fork.h"
#include "core/lock.h"
#include "core/log.h"
#include "core/options/severity.h"
#include "core/trap.h"
#include "registry/notify.h"
#include "registry/store/details.h"

/* Errors and notes each have this many, so that a flood of notes cannot hide an error. */
#define FINDINGS_MAX 10000
#define CAUSE_SIZE 768
#define TABLE_BITS 15
#define TABLE_SIZE (1u << TABLE_BITS)

_Static_assert(2 * FINDINGS_MAX < TABLE_SIZE, "a search ends at an empty slot");

struct slot {
    clt_ref finding;
    bool suppressed;
};

/*
 * An open hash table from which nothing is removed. A slot is filled under the lock, and only once
 * its finding is printed, so that no thread gets to the driver before that.
 */
static struct slot *table;
static struct clt_mutex lock;
static size_t distinct[2]; /* notes, errors */
static size_t error_count;
static bool overflow_logged;

static void after_fork(void)
{
    lock = (struct clt_mutex){0};
    table = NULL;
    distinct[0] = distinct[1] = error_count = 0;
    overflow_logged = false;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

clt_kind clt_widest_kind(enum clt_handle_type type)
{
    int kind = 0;
    while (kind < CLT_KIND_COUNT - 1 && !clt_type_accepts(type, (clt_kind)kind))
        kind++;
    return (clt_kind)kind;
}

static struct clt_ledger_finding describe(const struct clt_misuse *misuse, clt_ref used)
{
    const struct clt_record *object = misuse->object, *other = misuse->other;
    const struct clt_argument_place *argument = misuse->argument;
    struct clt_ledger_finding finding = {
        .count = 1,
        .label = misuse->label || !argument ? misuse->label : argument->label,
        .used = used,
        .other = misuse->other_site || !other ? misuse->other_site : other->created,
        .context = misuse->context,
        .other_context = misuse->other_context,
        .other_kind = other ? other->kind : CLT_KIND_COUNT,
        .argument = argument ? argument->index : -1,
        .error = misuse->error,
        .id = (uint8_t)misuse->id,
        .kind = CLT_KIND_COUNT,
        .expected = CLT_KIND_COUNT,
        .is_suspected = misuse->is_suspected,
    };
    if (!object)
        return finding;
    finding.handle = (uintptr_t)clt_record_handle(object);
    finding.bytes = object->bytes;
    finding.label = finding.label ? finding.label : clt_details_label(object);
    finding.created = object->created;
    finding.released = clt_state_phase(object->state) == CLT_PHASE_HELD ? 0 : object->last_site;
    finding.kind = object->kind;
    finding.expected =
        (uint8_t)clt_widest_kind(misuse->expected ? misuse->expected : clt_type_of(object->kind));
    return finding;
}

/* Adds what is too costly to find out for each occurrence. */
static CLT_COLD void describe_first(const struct clt_misuse *misuse,
                                    struct clt_ledger_finding *finding)
{
    char text[CAUSE_SIZE] = "";
    struct clt_cause cause = {.line = {text, sizeof text}};
    if (misuse->explain)
        misuse->explain(&cause, misuse->facts);
    finding->cause = text[0] ? clt_ledger_intern(text, strlen(text)) : 0;
    finding->cause_site = cause.site;
    char name[CLT_NAME_CELL_SIZE] = "";
    if (misuse->object)
        clt_details_get_name(misuse->object, name);
    finding->name = name[0] ? clt_ledger_intern(name, strlen(name)) : 0;
}

static struct clt_ledger_finding *finding_at(clt_ref ref)
{
    return clt_ledger_at(ref);
}

static bool is_at_same_call(const struct clt_ledger_finding *one,
                            const struct clt_ledger_finding *other)
{
    return one->id == other->id && one->used == other->used;
}

/* Whether the table has this finding. `*slot` is then its own, and else the one to fill, or NULL.
 */
static bool find(const struct clt_ledger_finding *finding, struct slot **slot)
{
    struct slot *slots = clt_load_acquire(table);
    uint64_t sites = (uint64_t)finding->used * 1000003 + (uint64_t)finding->created * 1009 +
                     finding->released + finding->other + (uint32_t)finding->argument;
    *slot = NULL;
    for (size_t i = clt_index_hash(sites) >> (64 - TABLE_BITS); slots; i++) {
        *slot = &slots[i % TABLE_SIZE];
        clt_ref known = clt_load_acquire((*slot)->finding);
        if (!known || clt_misuses_are_same(finding_at(known), finding))
            return known;
    }
    return false;
}

static void log_plainly(const struct clt_ledger_finding *finding, struct clt_call call)
{
    const char *id = clt_finding_name((clt_finding_id)finding->id);
    if (finding->kind == CLT_KIND_COUNT)
        clt_log("%s: in %s", id, clt_function_name(call.function));
    else
        clt_log("%s: %s %#llx in %s", id, clt_kind_name((clt_kind)finding->kind),
                (unsigned long long)finding->handle, clt_function_name(call.function));
}

/* Has a new error printed, unless its call has had one of that id. Returns if it is suppressed. */
static bool announce(clt_ref ref, struct clt_call call)
{
    struct clt_ledger_finding *finding = finding_at(ref);
    bool is_first = true;
    struct slot *slot;
    for (clt_ref older = finding->next; older && is_first; older = finding_at(older)->next)
        if (is_at_same_call(finding_at(older), finding) && find(finding_at(older), &slot))
            is_first = slot->suppressed;
    enum clt_announcement result = clt_channel_announce(ref, is_first);
    if (result == CLT_ANNOUNCE_PRINTED)
        clt_store(finding->printed, 1);
    else if (result != CLT_ANNOUNCE_SUPPRESSED && is_first)
        log_plainly(finding, call);
    return result == CLT_ANNOUNCE_SUPPRESSED;
}

/* Under the lock. Returns the finding's slot, or NULL if there is no room or no memory for it. */
static struct slot *add(struct clt_call call, const struct clt_ledger_finding *occurrence,
                        bool is_error)
{
    if (!table)
        clt_store_release(table, clt_alloc_pages(TABLE_SIZE * sizeof *table));
    struct slot *slot;
    if (find(occurrence, &slot)) {
        clt_add(finding_at(slot->finding)->count, 1);
        return slot;
    }
    bool is_full = distinct[is_error] == FINDINGS_MAX;
    clt_ref ref = slot && !is_full ? clt_ledger_alloc(sizeof *occurrence) : 0;
    if (!ref) {
        clt_ledger_note_gap(is_full ? CLT_GAP_FINDINGS : CLT_GAP_MEMORY);
        if (is_error && !clt_exchange(overflow_logged, true))
            log_plainly(occurrence, call);
        return NULL;
    }
    struct clt_ledger_finding *finding = finding_at(ref);
    *finding = *occurrence;
    finding->next = clt_summary->findings;
    clt_store_release(clt_summary->findings, ref);
    clt_add(distinct[is_error], 1);
    slot->suppressed = is_error && announce(ref, call);
    clt_store_release(slot->finding, ref);
    return slot;
}

static void tell_observers(const struct clt_ledger_finding *finding, bool is_error, bool suppressed)
{
    clt_notify_finding(&(clt_finding_event){
        .size = sizeof(clt_finding_event),
        .handle = (void *)(uintptr_t)finding->handle,
        .id = finding->id,
        .kind = finding->kind,
        .expected = finding->expected,
        .argument = finding->argument,
        .created = finding->created,
        .released = finding->released,
        .used = finding->used,
        .is_error = is_error,
        .suppressed = suppressed,
        .bytes = finding->bytes,
        .name = clt_ledger_text(finding->name),
        .label = clt_ledger_text(finding->label),
        .other = clt_misuse_other(finding),
        .other_kind = finding->other_kind,
        .context = finding->context,
        .other_context = finding->other_context,
        .error = finding->error,
        .is_suspected = finding->is_suspected,
        .cause = clt_ledger_text(finding->cause),
    });
}

bool clt_finding_report(struct clt_call call, const struct clt_misuse *misuse)
{
    struct clt_thread_state *self = clt_thread_state_self();
    if (!self || self->thread->disabled)
        return true;
    struct clt_ledger_finding occurrence = describe(misuse, clt_call_site(call));
    bool is_error = clt_severity_revise(&clt_options, misuse->id, false,
                                        clt_misuse_is_proven_error(&occurrence));
    if (misuse->id != CLT_FINDING_FAILED_CALL &&
        (is_error || clt_misuse_is_proven_error(&occurrence)))
        self->misused = occurrence.used;

    struct slot *slot;
    if (find(&occurrence, &slot)) {
        clt_add(finding_at(slot->finding)->count, 1);
    } else {
        if (clt_load(distinct[is_error]) < FINDINGS_MAX)
            describe_first(misuse, &occurrence);
        clt_mutex_lock(&lock);
        slot = add(call, &occurrence, is_error);
        clt_mutex_unlock(&lock);
    }
    bool suppressed = slot && slot->suppressed;
    if (slot) {
        const struct clt_ledger_finding *first = finding_at(slot->finding);
        occurrence.name = first->name;
        occurrence.cause = first->cause;
        occurrence.cause_site = first->cause_site;
    }
    if (is_error && !suppressed)
        clt_add(error_count, 1);

    if (clt_event_is_observed(CLT_EVENT_FINDING))
        tell_observers(&occurrence, is_error, suppressed);
    if (!is_error || suppressed)
        return true;
    if (clt_options.on_misuse == CLT_MISUSE_ABORT)
        abort();
    if (clt_options.on_misuse == CLT_MISUSE_TRAP)
        clt_trap();
    return clt_options.on_misuse != CLT_MISUSE_REFUSE;
}

bool clt_finding_take_error(struct clt_call call)
{
    struct clt_thread_state *self = clt_thread_state_peek();
    return self && self->misused && clt_exchange(self->misused, 0) == clt_call_site(call);
}

size_t clt_finding_error_count(void)
{
    return clt_load(error_count);
}
