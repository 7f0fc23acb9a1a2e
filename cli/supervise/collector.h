/*
 * The command's end of the channel. It holds the ledger of each tracked descendant, answers its
 * requests, samples it, and folds it into one report as soon as the process ends.
 */
#ifndef CLT_CLI_SUPERVISE_COLLECTOR_H
#define CLT_CLI_SUPERVISE_COLLECTOR_H

#include "cli/supervise/collector_setup.h"

struct clt_collector;

/* Listens on a new socket. `setup` must outlive the collector. Returns NULL with a message. */
struct clt_collector *clt_collector_open(const struct clt_collector_setup *setup);

/* The value of CLT_CHANNEL_VARIABLE that leads to it. */
const char *clt_collector_name(const struct clt_collector *collector);

/* Its folder, as in cli/supervise/run_folder.h; NULL if it has none. */
const char *clt_collector_folder(const struct clt_collector *collector);

/*
 * Serves until a signal waits (see cli/supervise/signals.h) or the watched descriptor is readable.
 * Returns false at `deadline`.
 */
bool clt_collector_serve(struct clt_collector *collector, double deadline);

/* Takes over `descriptor`, which may be -1, as the watched one. */
void clt_collector_watch(struct clt_collector *collector, int descriptor);

/* How many commands have run under this one. They report by themselves. */
size_t clt_collector_nested(const struct clt_collector *collector);

/* Frees the collector, and returns the report of all processes, also those still running. */
struct clt_report *clt_collector_close(struct clt_collector *collector);

#endif
