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
#include "registry/plain_lines.h"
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

static bool stop(const clt_object_info *object, void *user)
{
    (void)object;
    (void)user;
    return false;
}

static bool has_leak(void)
{
    return clt_each_held_since(CLT_MARK_START, stop, NULL) > 0;
}

static bool wants_files(void)
{
    return clt_options.log_path || clt_options.json || clt_options.html ||
           clt_options.gen_suppressions;
}

static bool has_grave_gap(void)
{
    uint32_t gaps = clt_load(clt_ledger->gaps);
    return (gaps & CLT_GAPS_INCOMPLETE) || (gaps & CLT_GAPS_UNCHECKED);
}

/* Whether the report may have an error. Only it can tell that a thread is inside a call. */
static bool may_have_error(void)
{
    return clt_finding_error_count() > 0 || clt_is_error(CLT_FINDING_INTERRUPTED_CALL, false) ||
           ((clt_is_error(CLT_FINDING_LEAK, false) || clt_is_error(CLT_FINDING_LEAK, true)) &&
            has_leak());
}

static bool has_something_to_say(void)
{
    if (clt_options.silent)
        return false;
    return !clt_options.quiet || clt_channel_has_command() || wants_files() || has_grave_gap() ||
           may_have_error();
}

/* Errors were printed as they happened. */
static void print_notes(void)
{
    for (clt_ref ref = clt_load_acquire(clt_summary->findings); ref;) {
        const struct clt_ledger_finding *finding = clt_ledger_at(ref);
        if (!clt_severity_revise(&clt_options, finding->id, false,
                                 clt_misuse_is_proven_error(finding)))
            clt_plain_print_misuse(ref);
        ref = finding->next;
    }
}

/* When no report could be written, says what can be told without one. Returns the errors. */
static long report_plainly(void)
{
    size_t errors = 0;
    size_t leaks = clt_each_held_since(CLT_MARK_START, count_error, &errors);
    size_t misuses = clt_finding_error_count();
    if (!clt_options.quiet)
        print_notes();
    clt_plain_print_leaks(CLT_MARK_START, clt_options.quiet ? is_error : NULL);
    for (unsigned bit = 0; (!clt_options.quiet || has_grave_gap()) && bit < CLT_GAP_BITS; bit++)
        if (clt_load(clt_ledger->gaps) >> bit & 1)
            clt_log("warning: %s", clt_gap_advice(bit));
    if (!clt_options.quiet)
        clt_log("%zu object%s leaked and %zu misuse%s", leaks, leaks == 1 ? "" : "s", misuses,
                misuses == 1 ? "" : "s");
    if (clt_channel_has_reader())
        clt_log("the report could not be written, and no suppression was applied to these lines: "
                "check that the process's limits let bin/cltrack run");
    else if (wants_files() || (clt_options.suppressions && errors + misuses > 0))
        clt_log("report files and suppressions need the cltrack command: run the program under it");
    return (long)(errors + misuses);
}

/* The scan starts a process. Plain lines use its answer only where that decides an error. */
static bool needs_scan(void)
{
    return clt_channel_has_reader() ||
           clt_is_error(CLT_FINDING_LEAK, true) != clt_is_error(CLT_FINDING_LEAK, false);
}

static void finish(void)
{
    if (has_something_to_say() && needs_scan())
        clt_reachability_scan();
    if (clt_event_is_observed(CLT_EVENT_FINDING))
        clt_each_held_since(CLT_MARK_START, tell_leak, NULL);
    clt_notify_end();
    clt_store_release(clt_ledger->exited, 1);
    /* Asked again, since the observers may have called OpenCL. */
    if (!has_something_to_say())
        return;
    long errors = clt_channel_has_reader() ? clt_channel_finish() : -1;
    if (errors < 0)
        errors = report_plainly();
    /* From here exit() still runs the remaining handlers and flushes stdio. */
    if (errors > 0 && clt_summary->exit_status == 0 && clt_options.exitcode > 0)
        exit(clt_options.exitcode);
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
    if (has_leak() && clt_exit_defer(finish))
        clt_store_release(clt_ledger->exited, 1);
    else
        finish();
}

__attribute__((destructor)) static void arm_finish(void)
{
    on_exit(after_destructors, NULL);
}
