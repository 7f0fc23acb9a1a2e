/*
 * The command's end of the channel. It holds the ledger of each tracked descendant, answers its
 * requests, samples it, and folds it into one report as soon as the process ends.
 */
#ifndef CLT_CLI_SUPERVISE_COLLECTOR_H
#define CLT_CLI_SUPERVISE_COLLECTOR_H

#include "cli/supervise/requests.h"

struct clt_collector;

struct clt_collector_setup {
    struct clt_requests desk;
    bool samples; /* for growth and the timeline */
    /* Gets a last look at each ledger, unless NULL. */
    void (*inspect)(struct clt_reader *reader, void *user);
    void *user;
};

/* Listens on a new socket. `setup` must outlive the collector. Returns NULL with a message. */
struct clt_collector *clt_collector_open(const struct clt_collector_setup *setup);

/* The value of CLT_CHANNEL_VARIABLE that leads to it. */
const char *clt_collector_name(const struct clt_collector *collector);

/* Serves until a signal waits (see cli/supervise/signals.h), or returns false at `deadline`. */
bool clt_collector_serve(struct clt_collector *collector, double deadline);

/* Those who called, but report by themselves. */
struct clt_absentees {
    size_t nested;      /* commands under this one */
    size_t turned_away; /* processes whose ledger could not be taken */
    size_t strangers;   /* connections from other users */
};

struct clt_absentees clt_collector_absentees(const struct clt_collector *collector);

/* Frees the collector, and returns the report of all processes, also those still running. */
struct clt_report *clt_collector_close(struct clt_collector *collector);

#endif
