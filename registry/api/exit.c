/* The end of a tracked process: its leaks go to the observers, and its report is written. */
#include <cltrack/registry.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/channel/channel.h"
#include "core/exit_order.h"
#include "core/log.h"
#include "core/options/severity.h"
#include "registry/checks/finding.h"
#include "registry/notify.h"
#include "registry/reachability.h"

/* Of one object. The report, which knows source lines, judges those of a site together. */
static bool is_error(const clt_object_info *leak)
{
    return clt_is_error(CLT_FINDING_LEAK, clt_is_reachable(leak->generation));
}

static bool tell_leak(const clt_object_info *object, void *user)
{
    (void)user;
    clt_notify_finding(&(clt_finding_event){
        .size = sizeof(clt_finding_event),
        .handle = object->handle,
        .id = CLT_FINDING_LEAK,
        .kind = object->kind,
        .expected = object->kind,
        .argument = -1,
        .created = object->created,
        .is_error = is_error(object),
        .bytes = object->bytes,
        .name = object->name[0] ? object->name : NULL,
        .label = object->label,
        .other_kind = CLT_KIND_COUNT,
    });
    return true;
}

static bool count_error(const clt_object_info *object, void *errors)
{
    *(size_t *)errors += is_error(object);
    return true;
}

/* When no report could be written, says what can be told without one. */
static long summarize_plainly(void)
{
    size_t errors = 0;
    size_t leaks = clt_each_held_since(CLT_MARK_START, count_error, &errors);
    size_t misuses = clt_finding_error_count();
    clt_log(
        "%zu objects leaked and %zu misuses, leak suppressions not applied. The report could not "
        "be written: check that bin/cltrack is installed with the library, and that the "
        "process's limits let it run",
        leaks, misuses);
    if (clt_load(clt_ledger->gaps) & CLT_GAP_MEMORY)
        clt_log("those counts are incomplete: the tracker ran out of memory");
    return (long)(errors + misuses);
}

static void finish(void)
{
    clt_reachability_scan();
    if (clt_event_is_observed(CLT_EVENT_FINDING))
        clt_each_held_since(CLT_MARK_START, tell_leak, NULL);
    clt_notify_end();
    clt_store_release(clt_ledger->exited, 1);
    long errors = clt_channel_finish();
    if (errors < 0)
        errors = summarize_plainly();
    /* From here exit() still runs the remaining handlers and flushes stdio. */
    if (errors > 0 && clt_summary->exit_status == 0 && clt_options.exitcode > 0)
        exit(clt_options.exitcode);
}

static bool stop(const clt_object_info *object, void *user)
{
    (void)object;
    (void)user;
    return false;
}

static void after_destructors(int status, void *unused)
{
    (void)unused;
    clt_fork_notice();
    /* The pid differs in a child of vfork. */
    if (!clt_process_is_tracking() || clt_ledger->pid != getpid())
        return;
    clt_store(clt_summary->exit_status, (uint8_t)status);
    /* Whatever is left may yet be released by an older handler. */
    if (clt_each_held_since(CLT_MARK_START, stop, NULL) && clt_exit_defer(finish))
        clt_store_release(clt_ledger->exited, 1);
    else
        finish();
}

__attribute__((destructor)) static void arm_finish(void)
{
    on_exit(after_destructors, NULL);
}
