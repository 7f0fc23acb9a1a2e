/* The observer plug-in that writes lifetimes, findings and the process to LTTng. */
#include "trace/provider/provider.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "registry/notify.h"
#include "trace/names.h"

uint32_t clt_trace_run;

/* The events written that change the report, so that replay can tell whether it has them all. */
static uint64_t changes;
static uint64_t described; /* the identity of the ledger whose start is written */

struct clt_span clt_span_of_text(const char *text)
{
    return (struct clt_span){text ? text : "", text ? strlen(text) : 0};
}

struct clt_span clt_span_of_blob(clt_ref blob)
{
    const struct clt_ledger_blob *found = clt_private_item(blob);
    return found ? (struct clt_span){found->bytes, found->length} : clt_span_of_text(NULL);
}

static clt_object_id id_of(clt_ref ref)
{
    const struct clt_record *record = clt_private_item(ref);
    return record ? clt_id_make(ref, clt_load(record->state)) : 0;
}

static const struct clt_details *details_of(const struct clt_record *record)
{
    static const struct clt_details none;
    const struct clt_details *details = clt_private_item(clt_load_acquire(record->details));
    return details ? details : &none;
}

static void write_created(const clt_object_event *event, bool nested)
{
    const struct clt_record *record = clt_private_item(clt_id_ref(event->generation));
    clt_trace_write_created(&(struct clt_trace_created){
        .from = clt_trace_here(),
        .object = event->generation,
        .handle = (uintptr_t)event->handle,
        .kind = event->kind,
        .references = event->references,
        .site = clt_trace_site(event->site),
        .nested = nested,
        .parent = (uintptr_t)event->parent,
        .parent_object = id_of(clt_load(record->parent)),
        .bytes = event->bytes,
        .origin = event->kind == CLT_SUB_BUFFER ? clt_load(record->origin) : 0,
        .owns_memory = event->owns_memory,
        .ignored = (clt_load(record->flags) & CLT_RECORD_IGNORED) != 0,
        .label = clt_span_of_blob(clt_record_label(record, details_of(record))),
    });
}

static void write_lifetime(unsigned lifetime, const clt_object_event *event, bool nested)
{
    static void (*const writers[])(const struct clt_trace_change *) = {
        [CLT_EVENT_RETAINED] = clt_trace_write_retained,
        [CLT_EVENT_RELEASED] = clt_trace_write_released,
        [CLT_EVENT_DESTROYED] = clt_trace_write_destroyed,
    };
    if (lifetime == CLT_EVENT_CREATED)
        write_created(event, nested);
    else
        writers[lifetime](&(struct clt_trace_change){
            .from = clt_trace_here(),
            .object = event->generation,
            .handle = (uintptr_t)event->handle,
            .kind = event->kind,
            .references = event->references,
            .site = clt_trace_site(event->site),
            .nested = nested,
        });
    clt_add(changes, 1);
}

static void on_lifetime(const clt_object_event *event, void *lifetime)
{
    write_lifetime((unsigned)(uintptr_t)lifetime, event, false);
}

static void on_nested_lifetime(unsigned lifetime, const clt_object_event *event)
{
    write_lifetime(lifetime, event, true);
}

static uint64_t stored_kind(clt_kind kind)
{
    return kind < CLT_KIND_COUNT ? kind : CLT_TRACE_NO_KIND;
}

static void write_finding(const clt_finding_event *event, bool nested)
{
    clt_trace_write_finding(&(struct clt_trace_finding){
        .from = clt_trace_here(),
        .id = event->id,
        .handle = (uintptr_t)event->handle,
        .kind = event->kind,
        .expected = stored_kind(event->expected),
        .argument = (uint64_t)event->argument,
        .bytes = event->bytes,
        .created = clt_trace_site(event->created),
        .released = clt_trace_site(event->released),
        .used = clt_trace_site(event->used),
        .is_error = event->is_error,
        .suppressed = event->suppressed,
        .nested = nested,
        .name = clt_span_of_text(event->name),
        .label = clt_span_of_text(event->label),
        .other = clt_trace_site(event->other),
        .other_kind = stored_kind(event->other_kind),
    });
    clt_add(changes, 1);
}

static void on_finding(const clt_finding_event *event, void *unused)
{
    (void)unused;
    write_finding(event, false);
}

static void on_nested_finding(const clt_finding_event *event)
{
    write_finding(event, true);
}

static void on_annotated(clt_ref ref, const char *name)
{
    const struct clt_record *record = clt_private_item(ref);
    struct clt_span held = clt_span_of_blob(clt_load_acquire(details_of(record)->holds));
    size_t count = held.length / sizeof(clt_ref);
    uint64_t holds[count + 1];
    for (size_t i = 0; i < count; i++)
        holds[i] = id_of(((const clt_ref *)held.data)[i]);
    clt_trace_write_annotated(&(struct clt_trace_annotated){
        .from = clt_trace_here(),
        .object = id_of(ref),
        .held = clt_state_phase(clt_load(record->state)) == CLT_PHASE_HELD,
        .ignored = (clt_load(record->flags) & CLT_RECORD_IGNORED) != 0,
        .name = clt_span_of_text(name),
        .holds = {holds, count},
    });
    clt_add(changes, 1);
}

static void on_process_start(const clt_process_event *event, void *unused)
{
    (void)event;
    (void)unused;
    const struct clt_ledger_header *ledger = clt_private_ledger();
    if (clt_exchange(described, ledger->identity) == ledger->identity)
        return;
    clt_store(changes, 0);
    clt_trace_write_process_start(&(struct clt_trace_process_start){
        .from = clt_trace_here(),
        .version = CLT_TRACE_VERSION,
        .identity = ledger->identity,
        .started = ledger->started,
        .rank = (uint64_t)ledger->rank,
        .host = clt_span_of_blob(ledger->host),
        .command = clt_span_of_blob(ledger->command),
    });
}

static void on_process_end(const clt_process_event *event, void *unused)
{
    (void)event;
    (void)unused;
    clt_trace_gaps();
    clt_trace_write_process_end(
        &(struct clt_trace_process_end){clt_trace_here(), clt_load_ordered(changes)});
}

static bool observe_all(void)
{
    /* First, so that an object is in the trace before another plug-in names it. */
    const clt_observer_options first = {.priority = INT_MAX, .passive = true};
    const clt_observer_options last = {.priority = INT_MIN, .passive = true};
    clt_observer *observers[] = {
        clt_on_created(on_lifetime, (void *)CLT_EVENT_CREATED, &first),
        clt_on_retained(on_lifetime, (void *)CLT_EVENT_RETAINED, &first),
        clt_on_released(on_lifetime, (void *)CLT_EVENT_RELEASED, &first),
        clt_on_destroyed(on_lifetime, (void *)CLT_EVENT_DESTROYED, &first),
        clt_on_finding(on_finding, NULL, &first),
        clt_on_call_entry(clt_trace_call, NULL, &first),
        clt_on_call_exit(clt_trace_call, NULL, &first),
        clt_on_process_start(on_process_start, NULL, &first),
        clt_on_process_end(on_process_end, NULL, &last),
    };
    const size_t count = sizeof observers / sizeof *observers;
    bool complete = true;
    for (size_t i = 0; i < count; i++)
        complete &= observers[i] != NULL;
    for (size_t i = 0; !complete && i < count; i++)
        clt_observer_remove(observers[i]);
    return complete;
}

int clt_plugin_init(void)
{
    static const struct clt_recorder recorder = {on_nested_lifetime, on_nested_finding,
                                                 on_annotated};
    static bool started;
    /* On replay there is no run to record. */
    if (clt_is_replay())
        return 1;
    /* It may be named as an observer in a run that --trace records too. */
    if (clt_exchange(started, true))
        return 0;
    const char *run = getenv(CLT_TRACE_RUN_VARIABLE);
    clt_trace_run = run ? (uint32_t)strtoul(run, NULL, 10) : 0;
    if (!clt_trace_follow_forks())
        return 1;
    clt_trace_outlive_destructors();
    on_process_start(NULL, NULL);
    if (!observe_all())
        return 1;
    clt_private_set_recorder(&recorder);
    return 0;
}
