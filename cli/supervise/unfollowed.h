/*
 * The descendants whose ledger the command does not hold, for want of a socket or of descriptors.
 * They leave copies in its folder. Those that cannot are still named in the report, with a gap.
 */
#ifndef CLT_CLI_SUPERVISE_UNFOLLOWED_H
#define CLT_CLI_SUPERVISE_UNFOLLOWED_H

#include <sys/types.h>

#include "cli/supervise/collector_setup.h"

/* Those that the command has turned away. Zeroes are none. */
struct clt_unfollowed {
    struct clt_refusal *refusals;
    size_t count;
};

/* `identity` is that of its ledger, or 0. */
void clt_unfollowed_note(struct clt_unfollowed *unfollowed, pid_t pid, uint64_t identity);

/* Adds all of them to `report`, which has the followed ones. Removes `folder`, and frees both. */
void clt_unfollowed_collect(struct clt_unfollowed *unfollowed, char *folder,
                            const struct clt_collector_setup *setup, struct clt_report *report);

#endif
