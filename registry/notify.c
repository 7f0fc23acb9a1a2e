/* Turns the registry's records into the events that observers and the trace get. */
#include "registry/notify.h"

#include "observers/chain/dispatch.h"
#include "registry/recorder.h"
#include "registry/store/details.h"

static const struct clt_recorder *recorders;

/* One thread loads all plug-ins. */
void clt_private_add_recorder(struct clt_recorder *recorder)
{
    recorder->next = recorders;
    clt_store_release(recorders, recorder);
}

const struct clt_ledger_header *clt_private_ledger(void)
{
    return clt_load_acquire(clt_ledger);
}

const void *clt_private_item(clt_ref ref)
{
    return ref ? clt_ledger_at(ref) : NULL;
}

void clt_notify_lifetime(enum clt_event_id event, const struct clt_record *record, clt_object_id id,
                         clt_ref site, uint32_t references)
{
    clt_ref parent = clt_load(record->parent);
    clt_kind kind = clt_load(record->kind);
    clt_object_event told = {
        .size = sizeof told,
        .handle = clt_record_handle(record),
        .parent = parent ? (void *)(uintptr_t)clt_load(clt_record_at(parent)->handle) : NULL,
        .bytes = clt_load(record->bytes),
        .generation = id,
        .kind = kind,
        .references = references,
        .site = site,
        .owns_memory = clt_load(record->flags) & CLT_RECORD_OWNS_MEMORY,
    };
    if (clt_unlikely(!clt_chain_dispatch(&clt_chains[event], clt_key_of_object(kind), &told)))
        for (const struct clt_recorder *each = clt_load_acquire(recorders); each; each = each->next)
            each->nested_lifetime(event, &told);
}

void clt_notify_finding(const clt_finding_event *event)
{
    if (!clt_event_emit(CLT_EVENT_FINDING, clt_key_of_finding(event->id, event->kind), event))
        for (const struct clt_recorder *each = clt_load_acquire(recorders); each; each = each->next)
            each->nested_finding(event);
}

void clt_notify_annotated(clt_ref record)
{
    if (!clt_load_acquire(recorders))
        return;
    char name[CLT_NAME_CELL_SIZE] = "";
    clt_details_get_name(clt_ledger_at(record), name);
    for (const struct clt_recorder *each = clt_load_acquire(recorders); each; each = each->next)
        each->annotated(record, name);
}

void clt_notify_end(void)
{
    clt_event_emit_process(CLT_EVENT_PROCESS_END);
    for (const struct clt_recorder *each = clt_load_acquire(recorders); each; each = each->next)
        each->ended();
}
