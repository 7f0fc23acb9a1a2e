/* A list that only grows, so that reading it takes no lock. */
#include "registry/store/recorded_launches.h"

#include "core/alloc.h"

void clt_recorded_launches_add(struct clt_record *commands, const void *command,
                               const struct clt_arguments *arguments, clt_ref site)
{
    struct clt_recorded_launch *launch = clt_alloc(sizeof *launch);
    if (!launch || !(launch->arguments = clt_arguments_new(arguments, arguments->label))) {
        clt_free(launch);
        clt_ledger_note_gap(CLT_GAP_MEMORY);
        return;
    }
    launch->command = command;
    launch->arguments->site = site;
    while (!clt_cas(commands->launches, &launch->next, launch))
        continue;
}

struct clt_arguments *clt_recorded_launches_find(const struct clt_record *commands,
                                                 const void *command)
{
    const struct clt_recorded_launch *launch =
        command ? clt_load_acquire(commands->launches) : NULL;
    while (launch && launch->command != command)
        launch = launch->next;
    return launch ? launch->arguments : NULL;
}

void clt_recorded_launches_free(struct clt_recorded_launch *newest)
{
    while (newest) {
        struct clt_recorded_launch *next = newest->next;
        clt_arguments_free(newest->arguments);
        clt_free(newest);
        newest = next;
    }
}
