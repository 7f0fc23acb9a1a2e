/* One open CTF trace: a babeltrace2 graph that gives an iterator for each of its streams. */
#ifndef CLT_TRACE_REPLAY_SOURCE_H
#define CLT_TRACE_REPLAY_SOURCE_H

#include "report/support/table.h"
#include "trace/babeltrace.h"
#include "trace/replay/folder.h"

struct clt_source {
    const struct clt_trace *trace;
    bt_graph *graph;
    bt_message_iterator **iterators;
    size_t iterator_count;
    size_t open_streams;
    struct clt_table plans;
};

/* False, with a message, if babeltrace2's CTF plug-in is missing. */
bool clt_sources_prepare(void);
void clt_sources_finish(void);

/* NULL, with clt_babeltrace_failure() to tell why. */
struct clt_source *clt_source_open(const struct clt_trace *trace);
void clt_source_close(struct clt_source *source);

#endif
