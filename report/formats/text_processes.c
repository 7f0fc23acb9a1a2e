/* Lists processes by ranges of ranks, or by pid and host. */
#include "report/formats/text_processes.h"

#include "report/formats/text_format.h"

bool clt_has_several_hosts(const struct clt_report *report)
{
    for (size_t index = 1; index < report->process_count; index++) {
        if (report->processes[index]->host != report->processes[0]->host)
            return true;
    }
    return false;
}

static void print_rest(FILE *out, size_t count)
{
    if (count > 0)
        fprintf(out, " and %zu more", count);
}

static void print_ranks(FILE *out, struct clt_report_process *const *all, const uint32_t *indexes,
                        size_t count, size_t limit)
{
    fputs(all[indexes[0]]->rank == all[indexes[count - 1]]->rank ? "rank " : "ranks ", out);
    size_t at = 0;
    for (size_t listed = 0; at < count && listed < limit; listed++) {
        int first = all[indexes[at++]]->rank;
        int last = first;
        while (at < count && all[indexes[at]]->rank - 1 <= last)
            last = all[indexes[at++]]->rank;
        fprintf(out, "%s%d", listed ? ", " : "", first);
        if (last > first)
            fprintf(out, "%s%d", last - first > 1 ? "-" : ", ", last);
    }
    print_rest(out, count - at);
}

static void print_pids(FILE *out, const struct clt_report *report, const uint32_t *indexes,
                       size_t count, size_t limit)
{
    bool with_hosts = clt_has_several_hosts(report);
    fputs(count == 1 ? "pid " : "pids ", out);
    size_t at = 0;
    for (; at < count && at < limit; at++) {
        const struct clt_report_process *process = report->processes[indexes[at]];
        fprintf(out, "%s%d", at ? ", " : "", process->pid);
        if (with_hosts && process->host) {
            fputs(" on ", out);
            clt_print_text(out, process->host);
        }
    }
    print_rest(out, count - at);
}

void clt_print_processes(FILE *out, const struct clt_report *report, const uint32_t *indexes,
                         size_t count, size_t limit)
{
    /* Those without a rank are sorted first. */
    size_t plain = 0;
    while (plain < count && report->processes[indexes[plain]]->rank < 0)
        plain++;
    if (plain < count)
        print_ranks(out, report->processes, indexes + plain, count - plain, limit);
    if (plain > 0) {
        fputs(plain < count ? "; " : "", out);
        print_pids(out, report, indexes, plain, limit);
    }
}

void clt_print_end(FILE *out, const struct clt_report_process *process)
{
    if (process->signal)
        fprintf(out, "was killed by %s", clt_signal_words(process->signal).text);
    else if (process->end == CLT_END_RUNNING)
        fputs("is still running", out);
    else if (process->end == CLT_END_ABRUPT)
        fputs("was killed or skipped its exit code", out);
    else if (process->status)
        fprintf(out, "exited with status %d", process->status);
    else
        fputs("exited", out);
}
