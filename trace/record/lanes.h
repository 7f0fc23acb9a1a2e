/* Reads the events of half of a buffer's lanes, as one sequence in order of time. */
#ifndef CLT_TRACE_RECORD_LANES_H
#define CLT_TRACE_RECORD_LANES_H

#include "trace/buffer.h"

struct clt_lane_cursor {
    size_t lane;
    uint64_t at;
    uint64_t due; /* the events before this word are to be read in this round */
    uint64_t end;
    /* Of the event at `at`. */
    uint32_t event;
    uint32_t words;
    uint64_t time;
};

struct clt_lanes {
    struct clt_buffer *buffer;
    size_t first;                                  /* of its lanes */
    bool is_damaged;                               /* the process has overwritten its buffer */
    struct clt_lane_cursor cursors[CLT_LANE_HALF]; /* the lanes that have events in this round */
    size_t cursor_count;
    struct clt_lane_cursor *given; /* that of the latest event */
    uint64_t latest;
    uint64_t copy[CLT_LANE_WORDS];
};

struct clt_lane_event {
    enum clt_trace_event_id id;
    uint64_t time; /* later than that of the one before */
    size_t size;   /* in the buffer */
    union clt_trace_payload payload;
};

/* Whether any event of either half waits to be read. Any thread may ask. */
bool clt_lanes_have_events(const struct clt_buffer *buffer);

/* Begins a round, which gives at least the events that are whole by now. */
void clt_lanes_begin(struct clt_lanes *lanes);

/* False at the end of the round. The payload's spans last until the next call. */
bool clt_lanes_next(struct clt_lanes *lanes, struct clt_lane_event *event);

#endif
