/* Starts the provider, and writes lifetimes, findings and the process. */
#include "trace/provider/provider.h"

#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "registry/notify.h"
#include "trace/names.h"

/* The events written that change the report, so that replay can tell whether it has them all. */
static uint64_t changes;
/* The identities of the ledgers whose start some thread is writing, and has written. */
static uint64_t claimed;
static uint64_t described;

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
    CLT_TRACE_WRITE(CLT_TRACE_CREATED, created, .object = event->generation,
                    .handle = (uintptr_t)event->handle, .kind = event->kind,
                    .references = event->references, .site = clt_trace_site(event->site),
                    .nested = nested, .parent = (uintptr_t)event->parent,
                    .parent_object = id_of(clt_load(record->parent)), .bytes = event->bytes,
                    .origin = event->kind == CLT_SUB_BUFFER ? clt_load(record->origin) : 0,
                    .owns_memory = event->owns_memory,
                    .ignored = (clt_load(record->flags) & CLT_RECORD_IGNORED) != 0,
                    .label = clt_span_of_blob(clt_record_label(record, details_of(record))));
}

static void write_lifetime(unsigned lifetime, const clt_object_event *event, bool nested)
{
    static const enum clt_trace_event_id events[] = {
        [CLT_EVENT_RETAINED] = CLT_TRACE_RETAINED,
        [CLT_EVENT_RELEASED] = CLT_TRACE_RELEASED,
        [CLT_EVENT_DESTROYED] = CLT_TRACE_DESTROYED,
    };
    clt_trace_begin();
    if (lifetime == CLT_EVENT_CREATED)
        write_created(event, nested);
    else
        CLT_TRACE_WRITE(events[lifetime], change, .object = event->generation,
                        .handle = (uintptr_t)event->handle, .kind = event->kind,
                        .references = event->references, .site = clt_trace_site(event->site),
                        .nested = nested);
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
    clt_trace_begin();
    CLT_TRACE_WRITE(
        CLT_TRACE_FINDING, finding, .id = event->id, .handle = (uintptr_t)event->handle,
        .kind = stored_kind(event->kind), .expected = stored_kind(event->expected),
        .argument = (uint64_t)event->argument, .bytes = event->bytes,
        .created = clt_trace_site(event->created), .released = clt_trace_site(event->released),
        .used = clt_trace_site(event->used), .is_error = event->is_error,
        .suppressed = event->suppressed, .nested = nested, .name = clt_span_of_text(event->name),
        .label = clt_span_of_text(event->label), .other = clt_trace_site(event->other),
        .other_kind = stored_kind(event->other_kind), .context = clt_trace_site(event->context),
        .other_context = clt_trace_site(event->other_context), .error = (uint64_t)event->error,
        .suspected = event->is_suspected, .cause = clt_span_of_text(event->cause));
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
    clt_trace_begin();
    const struct clt_record *record = clt_private_item(ref);
    struct clt_span held = clt_span_of_blob(clt_load_acquire(details_of(record)->holds));
    size_t count = held.length / sizeof(clt_ref);
    uint64_t holds[count + 1];
    for (size_t i = 0; i < count; i++)
        holds[i] = id_of(((const clt_ref *)held.data)[i]);
    CLT_TRACE_WRITE(CLT_TRACE_ANNOTATED, annotated, .object = id_of(ref),
                    .held = clt_state_phase(clt_load(record->state)) == CLT_PHASE_HELD,
                    .ignored = (clt_load(record->flags) & CLT_RECORD_IGNORED) != 0,
                    .name = clt_span_of_text(name), .holds = {holds, count},
                    .reachable = (clt_load(record->flags) & CLT_RECORD_REACHABLE) != 0);
    clt_add(changes, 1);
}

static void write_start(const struct clt_ledger_header *ledger)
{
    clt_store(changes, 0);
    clt_trace_sites_forget();
    clt_trace_open();
    const struct clt_summary *summary = clt_private_item(ledger->root);
    CLT_TRACE_WRITE(CLT_TRACE_PROCESS_START, process_start, .version = CLT_TRACE_VERSION,
                    .identity = ledger->identity, .started = ledger->started,
                    .rank = (uint64_t)ledger->rank, .host = clt_span_of_blob(ledger->host),
                    .command = clt_span_of_blob(ledger->command), .checks = summary->checks);
}

/* Other threads wait for the one that starts, so no signal handler or cancellation may stop it. */
static CLT_COLD void start(const struct clt_ledger_header *ledger)
{
    sigset_t all, signals;
    int cancellation;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &signals);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    if (clt_exchange(claimed, ledger->identity) != ledger->identity) {
        write_start(ledger);
        clt_store_release(described, ledger->identity);
    }
    while (clt_load_acquire(described) != ledger->identity)
        usleep(100);
    pthread_setcancelstate(cancellation, NULL);
    pthread_sigmask(SIG_SETMASK, &signals, NULL);
}

void clt_trace_begin(void)
{
    const struct clt_ledger_header *ledger = clt_private_ledger();
    if (clt_unlikely(clt_load_acquire(described) != ledger->identity) && ledger->identity)
        start(ledger);
}

static void on_process_start(const clt_process_event *event, void *unused)
{
    (void)event;
    (void)unused;
    clt_trace_begin();
}

void clt_trace_end(void)
{
    /* A forked child that made no call has no trace to end. */
    uint64_t identity = clt_load_acquire(described);
    if (!identity || identity != clt_private_ledger()->identity)
        return;
    clt_trace_gaps();
    const struct clt_summary *summary = clt_private_item(clt_private_ledger()->root);
    CLT_TRACE_WRITE(CLT_TRACE_PROCESS_END, process_end, .changes = clt_load_ordered(changes),
                    .status = clt_load(summary->exit_status),
                    .scanned = clt_load(summary->was_scanned));
}

static bool observe_all(void)
{
    /* First, so that an object is in the trace before another plug-in names it. */
    const clt_observer_options first = {.priority = INT_MAX, .passive = true};
    clt_observer *observers[] = {
        clt_on_created(on_lifetime, (void *)CLT_EVENT_CREATED, &first),
        clt_on_retained(on_lifetime, (void *)CLT_EVENT_RETAINED, &first),
        clt_on_released(on_lifetime, (void *)CLT_EVENT_RELEASED, &first),
        clt_on_destroyed(on_lifetime, (void *)CLT_EVENT_DESTROYED, &first),
        clt_on_finding(on_finding, NULL, &first),
        clt_on_call_entry(clt_trace_call, NULL, &first),
        clt_on_call_exit(clt_trace_call, NULL, &first),
        clt_on_process_start(on_process_start, NULL, &first),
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
    static struct clt_recorder recorder = {.nested_lifetime = on_nested_lifetime,
                                           .nested_finding = on_nested_finding,
                                           .annotated = on_annotated,
                                           .ended = clt_trace_end};
    static bool started;
    /* On replay there is no run to record. */
    if (clt_is_replay())
        return 1;
    /* It may be named twice. */
    if (clt_exchange(started, true))
        return 0;
    if (!clt_trace_load())
        return 1;
    clt_trace_begin();
    if (!observe_all())
        return 1;
    clt_private_add_recorder(&recorder);
    return 0;
}
