/* Adds a ledger to a report: its process, its misuse and its peak. */
#include <stdlib.h>
#include <string.h>

#include "report/findings.h"
#include "report/ledger/from_ledger.h"
#include "report/ledger/interrupted.h"
#include "report/ledger/leaks.h"
#include "report/ledger/peak.h"
#include "report/ledger/sites.h"
#include "report/support/xalloc.h"

static void read_command(struct clt_report_process *process, struct clt_reader *reader,
                         clt_ref blob)
{
    size_t length = 0;
    char *arguments = clt_reader_blob(reader, blob, &length);
    for (size_t at = 0; at < length; at += strlen(arguments + at) + 1)
        CLT_APPEND(process->command, process->argument_count, clt_text_intern(arguments + at));
    free(arguments);
}

struct clt_report_process *clt_report_add_process(struct clt_report *report,
                                                  struct clt_reader *reader, enum clt_end end)
{
    struct clt_ledger_header header = clt_reader_header(reader);
    struct clt_summary summary = clt_reader_summary(reader);
    struct clt_report_process *process = clt_report_new_process(report);
    process->identity = header.identity;
    process->pid = header.pid < 0 ? 0 : header.pid;
    process->rank = header.rank < 0 ? -1 : header.rank;
    process->host = clt_reader_text(reader, header.host);
    process->end = end;
    process->status = end == CLT_END_EXIT ? summary.exit_status : 0;
    process->gaps = header.gaps;
    process->checks = summary.checks;
    process->suggested_checks = summary.suggested_checks & ~process->checks;
    process->unmodelled = clt_reader_text(reader, summary.unmodelled);
    process->injected = clt_backtrace_of_site(reader, summary.injected);
    process->objects_created = clt_reader_objects_created(reader);
    read_command(process, reader, header.command);
    clt_tally(&report->objects_created, process->objects_created);
    return process;
}

struct clt_report_finding clt_finding_of_misuse(struct clt_reader *reader,
                                                const struct clt_ledger_finding *misuse)
{
    struct clt_report_finding finding = clt_finding_blank(misuse->id, misuse->kind);
    finding.count = misuse->count ? misuse->count : 1;
    finding.bytes = misuse->bytes;
    finding.handle = misuse->handle;
    finding.is_error = clt_misuse_is_proven_error(misuse);
    finding.printed = misuse->printed;
    finding.error = misuse->error;
    finding.cause = clt_reader_text(reader, misuse->cause);
    finding.argument = misuse->argument < 0 ? -1 : misuse->argument;
    finding.expected = misuse->expected;
    finding.other_kind = misuse->other_kind;
    finding.stacks[CLT_ROLE_USED] = clt_backtrace_of_site(reader, misuse->used);
    finding.stacks[CLT_ROLE_RELEASED] = clt_backtrace_of_site(reader, misuse->released);
    finding.stacks[CLT_ROLE_CREATED] = clt_backtrace_of_site(reader, misuse->created);
    finding.stacks[CLT_ROLE_OTHER] = clt_backtrace_of_site(reader, clt_misuse_other(misuse));
    finding.stacks[CLT_ROLE_CONTEXT] = clt_backtrace_of_site(reader, misuse->context);
    finding.stacks[CLT_ROLE_OTHER_CONTEXT] = clt_backtrace_of_site(reader, misuse->other_context);
    clt_examples_add(&finding.names, clt_reader_text(reader, misuse->name));
    clt_examples_add(&finding.kernels, clt_reader_text(reader, misuse->label));
    return finding;
}

struct misuses {
    struct clt_ledger_source source;
    struct clt_report_finding *findings;
    size_t count;
};

static void list_misuse(const struct clt_ledger_finding *misuse, void *user)
{
    struct misuses *list = user;
    struct clt_report_finding finding = clt_finding_of_misuse(list->source.reader, misuse);
    finding.stacks[CLT_ROLE_INJECTED] = list->source.process->injected;
    CLT_APPEND(list->findings, list->count, finding);
}

static void add_misuses(struct clt_ledger_source source)
{
    struct misuses list = {.source = source};
    clt_reader_each_misuse(source.reader, list_misuse, &list);
    /* The ledger has the newest first. */
    for (size_t index = 0; index < list.count / 2; index++) {
        struct clt_report_finding newer = list.findings[index];
        list.findings[index] = list.findings[list.count - 1 - index];
        list.findings[list.count - 1 - index] = newer;
    }
    struct clt_report_finding **added =
        clt_report_absorb_all(source.report, list.findings, list.count);
    for (size_t index = 0; index < list.count; index++)
        clt_finding_add_process(added[index], source.process->index);
    free(added);
    free(list.findings);
}

static void count_by_thread(struct clt_report_process *process, struct clt_reader *reader)
{
    struct clt_live_counts counts = clt_live_counts_take(reader);
    process->threads = counts.threads;
    process->thread_count = counts.thread_count;
    counts.threads = NULL;
    clt_live_counts_free(&counts);
}

struct clt_report_process *clt_report_add_ledger(struct clt_report *report,
                                                 struct clt_reader *reader, enum clt_end end)
{
    struct clt_report_process *process = clt_report_add_process(report, reader, end);
    struct clt_ledger_source source = {report, process, reader};
    add_misuses(source);
    clt_leaks_collect(source, end == CLT_END_EXIT ? CLT_FINDING_LEAK : CLT_FINDING_LIVE, 0);
    clt_peak_collect(process, reader);
    if (end != CLT_END_EXIT) {
        clt_interrupted_collect(source);
        count_by_thread(process, reader);
    }
    return process;
}

void clt_report_add_leaks_since(struct clt_report *report, struct clt_reader *reader,
                                uint32_t epoch)
{
    struct clt_report_process *process = clt_report_add_process(report, reader, CLT_END_RUNNING);
    clt_leaks_collect((struct clt_ledger_source){report, process, reader}, CLT_FINDING_LEAK, epoch);
}

struct clt_report_finding *clt_report_add_growth(struct clt_report *report,
                                                 const struct clt_report_process *process,
                                                 struct clt_reader *reader,
                                                 struct clt_site_usage usage,
                                                 double objects_per_second, double bytes_per_second)
{
    struct clt_report_finding finding = clt_finding_blank(CLT_FINDING_GROWTH, usage.kind);
    finding.stacks[CLT_ROLE_CREATED] = clt_backtrace_of_site(reader, usage.site);
    finding.count = usage.count;
    finding.bytes = usage.bytes;
    finding.objects_per_second = objects_per_second;
    finding.bytes_per_second = bytes_per_second;
    struct clt_report_finding *added = clt_report_absorb(report, &finding);
    clt_finding_add_process(added, process->index);
    return added;
}

void clt_report_add_outcome(struct clt_report *report, unsigned id,
                            const struct clt_backtrace *injected, const char *detail)
{
    struct clt_report_finding finding = clt_finding_blank(id, CLT_NO_KIND);
    finding.stacks[CLT_ROLE_INJECTED] = injected;
    finding.count = 1;
    finding.detail = clt_text_intern(detail);
    struct clt_report_finding *added = clt_report_absorb(report, &finding);
    for (size_t index = 0; injected && index < report->process_count; index++) {
        if (report->processes[index]->injected == injected)
            clt_finding_add_process(added, index);
    }
}
