/* Replay's ledger, and the recorded process as the backend of the public queries. */
#include "registry/store/details.h"
#include "report/formats/output.h"
#include "report/ledger/from_ledger.h"
#include "trace/replay/traced.h"

struct clt_replay clt_replay;
struct clt_traced clt_traced;

static bool read_record(uint64_t handle, struct clt_record *copy, clt_object_id *id)
{
    clt_ref ref = clt_traced_record(handle);
    if (!ref || !clt_record_read(clt_record_at(ref), copy))
        return false;
    *id = clt_id_make(ref, copy->state);
    return true;
}

static void each_record(clt_object_id parent, bool (*visit)(clt_ref ref, void *user), void *user)
{
    (void)parent;
    clt_traced_each_record(visit, user);
}

/* Nothing dies while a plug-in runs, so there is nothing to hold back. */
static clt_object_id pin(const void *handle)
{
    struct clt_record record;
    clt_object_id id;
    return read_record((uintptr_t)handle, &record, &id) && clt_state_is_live(record.state) ? id : 0;
}

static void unpin(clt_object_id id)
{
    (void)id;
}

static long print_leaks(clt_mark since)
{
    struct clt_report *report =
        clt_report_new(clt_replay.report->options, clt_replay.report->suppressions);
    clt_report_add_leaks_since(report, clt_traced.reader, since);
    long leaked = (long)clt_report_totals(report).leaked_objects;
    clt_report_print(report, CLT_FORMAT_TEXT, 0, clt_replay.log);
    clt_report_free(report);
    return leaked;
}

void clt_replay_start(void)
{
    static const struct clt_backend backend = {
        read_record, each_record, pin, unpin, print_leaks, clt_traced_id, &clt_traced.origin};
    static const struct clt_ledger_memory memory = {&clt_ledger, clt_ledger_at,
                                                    clt_traced_each_record};
    static struct clt_thread_state thread;
    static struct clt_summary first_summary = {.epoch = 1};

    clt_details_reset();
    clt_traced_forget_records();
    clt_reader_close(clt_traced.reader);
    memset(&thread, 0, sizeof thread);

    const char *why;
    clt_traced.reader = clt_xcheck(
        clt_ledger_open_private(CLT_LEDGER_VERSION) ? clt_reader_open_memory(&memory, &why) : NULL);
    thread.thread = clt_xcheck(clt_thread_self());
    clt_traced.thread = thread.thread->registry = &thread;
    clt_summary = &first_summary;
    clt_backend = &backend;
}

void *clt_replay_alloc(size_t size, clt_ref *ref)
{
    *ref = clt_ledger_alloc(size);
    return clt_xcheck(*ref ? clt_ledger_at(*ref) : NULL);
}

clt_ref clt_replay_intern(struct clt_span text)
{
    size_t length = text.length ? strnlen(text.data, text.length) : 0;
    return length ? clt_ledger_intern(text.data, length) : 0;
}
