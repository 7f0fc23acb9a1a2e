/* Decoders: for each event name, the fields to read into a payload, and what then takes it. */
#ifndef CLT_TRACE_REPLAY_DECODER_H
#define CLT_TRACE_REPLAY_DECODER_H

#include "trace/payloads.h"

enum clt_form {
    CLT_FORM_INTEGER,  /* a uint64_t: signed, unsigned, an enum or a pointer */
    CLT_FORM_TEXT,     /* a clt_span of char */
    CLT_FORM_ELEMENTS, /* a clt_span of integers: a fixed array, or a sequence with its length */
};

struct clt_field {
    const char *name;
    uint16_t offset; /* in the payload */
    uint8_t form;
    uint8_t size; /* of one element */
};

/* A payload comes from a file: any field may be missing, and so zero, or hold anything. */
struct clt_decoder {
    const char *event;
    const struct clt_field *fields;
    size_t field_count;
    void (*dispatch)(const struct clt_decoder *decoder, const union clt_trace_payload *payload);
    int function; /* a clt_function, or -1 */
};

extern const struct clt_decoder clt_decoders[];
extern const size_t clt_decoder_count;

/* These give NULL for a name that this version does not know. */
const struct clt_decoder *clt_decoder_find(const char *event);
const struct clt_field *clt_decoder_field(const struct clt_decoder *decoder, const char *name);

/* Whether anything would come of such an event now. */
bool clt_decoder_is_wanted(const struct clt_decoder *decoder);

/* Hands on a payload that was recorded at `time` on the machine numbered `host`. */
void clt_decoder_run(const struct clt_decoder *decoder, const union clt_trace_payload *payload,
                     uint64_t time, uint32_t host);

/* Zeroed memory that lasts until clt_decoder_run returns. */
void *clt_scratch(size_t size) __attribute__((returns_nonnull));

/* Stores the low `size` bytes of `bits` as element `index`. */
void clt_store_element(void *elements, size_t size, size_t index, uint64_t bits);

/* A text of the payload as a string in scratch memory, or NULL if it is empty. */
const char *clt_span_text(struct clt_span span);

#endif
