/* Turns the registry's records and findings into the events that observers get. */
#include "registry/notify.h"

#include <errno.h>

#include "core/ledger/ledger.h"
#include "core/options/options.h"
#include "observers/chain/dispatch.h"
#include "observers/plugins/startup.h"
#include "registry/api/api_refs.h"
#include "registry/recorder.h"
#include "registry/store/details.h"

static const struct clt_recorder *recorder;

void clt_private_set_recorder(const struct clt_recorder *new_recorder)
{
    clt_store_release(recorder, new_recorder);
}

const struct clt_ledger_header *clt_private_ledger(void)
{
    return clt_load_acquire(clt_ledger);
}

const void *clt_private_item(clt_ref ref)
{
    return ref ? clt_ledger_at(ref) : NULL;
}

CLT_COLD static void record_nested(enum clt_lifetime lifetime, const clt_object_event *event)
{
    const struct clt_recorder *current = clt_load_acquire(recorder);
    if (current)
        current->nested_lifetime(lifetime, event);
}

void clt_notify_deliver(const struct clt_chain *chain, uint64_t key, const clt_object_event *event)
{
    if (clt_unlikely(!clt_chain_dispatch(chain, key, event)))
        record_nested((enum clt_lifetime)(chain - clt_chains), event);
}

void clt_notify_lifetime(enum clt_lifetime event, clt_ref record, clt_ref site, uint32_t references)
{
    const struct clt_record *object = clt_record_at(record);
    clt_notify_inline(event, object, clt_id_make(record, clt_load(object->state)),
                      clt_load(object->kind), site, references);
}

static void tell_finding(const clt_finding_event *event)
{
    const struct clt_recorder *current = clt_load_acquire(recorder);
    if (!clt_event_emit(CLT_EVENT_FINDING, clt_key_of_finding(event->id, event->kind), event) &&
        current)
        current->nested_finding(event);
}

void clt_notify_finding(const struct clt_ledger_finding *finding, const void *handle,
                        bool suppressed)
{
    if (!clt_event_is_observed(CLT_EVENT_FINDING))
        return;
    tell_finding(&(clt_finding_event){
        .size = sizeof(clt_finding_event),
        .handle = (void *)handle,
        .id = finding->id,
        .kind = finding->kind,
        .expected = finding->expected,
        .argument = finding->argument,
        .created = finding->created,
        .released = finding->released,
        .used = finding->used,
        .is_error = clt_finding_is_error(finding->id, clt_options.strict),
        .suppressed = suppressed,
        .bytes = finding->bytes,
        .name = clt_ledger_text(finding->name),
        .label = clt_ledger_text(finding->label),
        .other = finding->other,
        .other_kind = finding->other_kind,
    });
}

void clt_notify_annotated(clt_ref record)
{
    const struct clt_recorder *current = clt_load_acquire(recorder);
    if (!current)
        return;
    char name[CLT_NAME_CELL_SIZE] = "";
    clt_details_get_name(clt_ledger_at(record), name);
    current->annotated(record, name);
}

static void tell_of_process(enum clt_event_id id)
{
    clt_process_event event = {.size = sizeof event, .program = program_invocation_name};
    if (clt_event_is_observed(id))
        clt_event_emit(id, CLT_KEY_PLAIN, &event);
}

void clt_notify_start(void)
{
    clt_load_plugins();
    tell_of_process(CLT_EVENT_PROCESS_START);
}

static bool tell_leak(const clt_object_info *object, void *user)
{
    (void)user;
    tell_finding(&(clt_finding_event){
        .size = sizeof(clt_finding_event),
        .handle = object->handle,
        .id = CLT_FINDING_LEAK,
        .kind = object->kind,
        .expected = object->kind,
        .argument = -1,
        .created = object->created,
        .is_error = true,
        .bytes = object->bytes,
        .name = object->name[0] ? object->name : NULL,
        .label = object->label,
        .other_kind = CLT_KIND_COUNT,
    });
    return true;
}

void clt_notify_exit(void)
{
    if (clt_event_is_observed(CLT_EVENT_FINDING))
        clt_each_held_since(CLT_MARK_START, tell_leak, NULL);
    tell_of_process(CLT_EVENT_PROCESS_END);
}
