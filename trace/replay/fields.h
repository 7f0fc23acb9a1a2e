/* Reads babeltrace2's events into payloads, matching their fields to ours by name. */
#ifndef CLT_TRACE_REPLAY_FIELDS_H
#define CLT_TRACE_REPLAY_FIELDS_H

#include <babeltrace2/babeltrace.h>

#include "report/support/table.h"

/*
 * Decodes and dispatches one event, or counts it as unknown. `plans` remembers how to read each
 * event class; clear it before those classes are destroyed.
 */
void clt_fields_dispatch(struct clt_table *plans, const bt_event *event, uint64_t time,
                         uint32_t host);

#endif
