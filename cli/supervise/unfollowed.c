/* The descendants whose ledger the command does not hold. */
#include "cli/supervise/unfollowed.h"

#include <stdlib.h>
#include <string.h>

#include "cli/supervise/ledger_copy.h"
#include "cli/supervise/run_folder.h"
#include "report/ledger/from_ledger.h"
#include "report/support/xalloc.h"

struct clt_refusal {
    pid_t pid;
    uint64_t identity;
};

struct collection {
    struct clt_unfollowed *unfollowed;
    const struct clt_collector_setup *setup;
    struct clt_report *report;
};

void clt_unfollowed_note(struct clt_unfollowed *unfollowed, pid_t pid, uint64_t identity)
{
    struct clt_refusal refusal = {pid, identity};
    CLT_APPEND(unfollowed->refusals, unfollowed->count, refusal);
}

static bool is_reported(const struct clt_report *report, struct clt_refusal wanted)
{
    for (size_t index = 0; index < report->process_count; index++) {
        const struct clt_report_process *process = report->processes[index];
        if (wanted.identity ? process->identity == wanted.identity : process->pid == wanted.pid)
            return true;
    }
    return false;
}

/* Any other file is a copy that its process could not finish. */
static void add_copy(const char *name, int file, void *user)
{
    const struct collection *collection = user;
    char *suffix;
    struct clt_refusal writer = {.identity = strtoull(name, &suffix, 16)};
    if (!writer.identity || is_reported(collection->report, writer))
        return;
    const char *why;
    struct clt_reader *reader =
        strcmp(suffix, CLT_CHANNEL_COPY_SUFFIX) == 0 ? clt_ledger_copy_open(file, &why) : NULL;
    if (!reader) {
        clt_unfollowed_note(collection->unfollowed, 0, writer.identity);
        return;
    }
    if (collection->setup->inspect)
        collection->setup->inspect(reader, collection->setup->user);
    bool has_exited = clt_reader_header(reader).exited;
    struct clt_report_process *process = clt_report_add_ledger(
        collection->report, reader, has_exited ? CLT_END_EXIT : CLT_END_ABRUPT);
    if (!has_exited)
        process->gaps |= CLT_GAP_UNREPORTED;
    clt_reader_close(reader);
}

void clt_unfollowed_collect(struct clt_unfollowed *unfollowed, char *folder,
                            const struct clt_collector_setup *setup, struct clt_report *report)
{
    clt_run_folder_remove(folder, add_copy, &(struct collection){unfollowed, setup, report});
    for (size_t index = 0; index < unfollowed->count; index++) {
        struct clt_refusal refusal = unfollowed->refusals[index];
        if (is_reported(report, refusal))
            continue;
        struct clt_report_process *process = clt_report_new_process(report);
        process->pid = refusal.pid;
        process->identity = refusal.identity;
        process->end = CLT_END_ABRUPT;
        process->gaps = CLT_GAP_UNREPORTED;
    }
    free(unfollowed->refusals);
}
