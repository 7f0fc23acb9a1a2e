/*
 * A part of a recording: one CTF trace, with one stream, of one process over some time. It cannot
 * be read until it is closed, since babeltrace2 writes the metadata last.
 */
#ifndef CLT_TRACE_RECORD_PART_H
#define CLT_TRACE_RECORD_PART_H

#include "trace/payloads.h"

/* False with a message. */
bool clt_parts_prepare(void);

/* Makes the folder `path`. Each part is for one thread. */
struct clt_part *clt_part_open(const char *path) __attribute__((returns_nonnull));

/* Times must not fall. False once the part has failed. */
bool clt_part_add(struct clt_part *part, enum clt_trace_event_id event, uint64_t time,
                  const void *payload);

/* Ends the packet, at which a damaged stream can be cut. */
void clt_part_flush(struct clt_part *part);

/* Returns NULL, or why the part is lost, to free. */
char *clt_part_close(struct clt_part *part);

#endif
