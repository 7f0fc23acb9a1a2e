/* Finds events and their fields by name, and hands a payload that was read to what takes it. */
#ifndef CLT_TRACE_REPLAY_DECODER_H
#define CLT_TRACE_REPLAY_DECODER_H

#include "trace/payloads.h"

/* These give NULL for a name that this version does not know. */
const struct clt_trace_event *clt_decoder_find(const char *name);
const struct clt_field *clt_decoder_field(const struct clt_trace_event *event, const char *name);

/* Whether anything but its origin would be used of such an event now. */
bool clt_decoder_is_wanted(const struct clt_trace_event *event);

/*
 * Hands on a payload that was recorded at `time` on the machine numbered `host`. It comes from a
 * file: any field may be missing, and so zero, or hold anything.
 */
void clt_decoder_run(const struct clt_trace_event *event, const union clt_trace_payload *payload,
                     uint64_t time, uint32_t host);

/* The generated step of that. */
void clt_decoder_dispatch(const struct clt_trace_event *event,
                          const union clt_trace_payload *payload);

/* Zeroed memory that lasts until clt_decoder_run returns. */
void *clt_scratch(size_t size) __attribute__((returns_nonnull));

/* Stores the low `size` bytes of `bits` as element `index`. */
void clt_store_element(void *elements, size_t size, size_t index, uint64_t bits);

/* A text of the payload as a string in scratch memory, or NULL if it is empty. */
const char *clt_span_text(struct clt_span span);

#endif
