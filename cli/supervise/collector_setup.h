/* What a collector is to do with the ledgers that it gets. */
#ifndef CLT_CLI_SUPERVISE_COLLECTOR_SETUP_H
#define CLT_CLI_SUPERVISE_COLLECTOR_SETUP_H

#include "cli/supervise/requests.h"
#include "report/ledger/reader.h"

struct clt_collector_setup {
    struct clt_requests requests;
    bool samples; /* for growth and the timeline */
    /* Called with each ledger just before it is closed, unless NULL. */
    void (*inspect)(struct clt_reader *reader, void *user);
    void *user;
};

#endif
