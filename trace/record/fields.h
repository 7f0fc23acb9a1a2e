/* Our events in babeltrace2's terms: their classes, and their fields' values. */
#ifndef CLT_TRACE_RECORD_FIELDS_H
#define CLT_TRACE_RECORD_FIELDS_H

#include "trace/babeltrace.h"
#include "trace/payloads.h"

/* Adds the class of `event` to a stream's class, which keeps it alive. */
const bt_event_class *clt_fields_declare(bt_stream_class *stream,
                                         const struct clt_trace_event *event);

void clt_fields_fill(bt_event *filled, const struct clt_trace_event *event, const void *payload);

#endif
