/*
 * The command's end of the channel. It holds the ledger of each tracked descendant, answers its
 * requests, samples it, and folds it into one report as soon as the process ends.
 */
#ifndef CLT_CLI_SUPERVISE_COLLECTOR_H
#define CLT_CLI_SUPERVISE_COLLECTOR_H

#include "cli/supervise/requests.h"
#include "report/ledger/reader.h"

struct clt_collector;

struct clt_collector_setup {
    struct clt_requests requests;
    bool samples; /* for growth and the timeline */
    /* Called with each ledger just before it is closed, unless NULL. */
    void (*inspect)(struct clt_reader *reader, void *user);
    void *user;
};

/* Listens on a new socket. `setup` must outlive the collector. Returns NULL with a message. */
struct clt_collector *clt_collector_open(const struct clt_collector_setup *setup);

/* The value of CLT_CHANNEL_VARIABLE that leads to it. */
const char *clt_collector_name(const struct clt_collector *collector);

/* Serves until a signal waits (see cli/supervise/signals.h), or returns false at `deadline`. */
bool clt_collector_serve(struct clt_collector *collector, double deadline);

/* Those that connected but are not followed, and so report by themselves. */
struct clt_unfollowed {
    size_t nested;      /* commands under this one */
    size_t refused;     /* processes whose ledger could not be taken */
    size_t other_users; /* connections from other users */
};

struct clt_unfollowed clt_collector_unfollowed(const struct clt_collector *collector);

/* Frees the collector, and returns the report of all processes, also those still running. */
struct clt_report *clt_collector_close(struct clt_collector *collector);

#endif
