/* Replays traces: the events of all their streams, in order of time. */
#ifndef CLT_TRACE_REPLAY_READER_H
#define CLT_TRACE_REPLAY_READER_H

#include "trace/replay/folder.h"

struct clt_reading {
    uint64_t events;
    uint64_t discarded; /* events and packets that LTTng says it dropped */
    size_t unreadable;  /* traces */
};

/* A trace or a stream that cannot be read is named, and the others go on. */
struct clt_reading clt_traces_read(const struct clt_trace_list *list);

#endif
