/* The parts of a trace's payloads that do not come from the model. See trace/payloads.h. */
#ifndef CLT_TRACE_PAYLOAD_H
#define CLT_TRACE_PAYLOAD_H

#include "observers/calls/signature.h"

/* LTTng drops an event that outgrows a sub-buffer, so what lies behind an argument is cut. */
#define CLT_TRACE_SUB_BUFFER_SIZE (256 << 10)
#define CLT_TRACE_ARRAY_MAX (32 << 10)
#define CLT_TRACE_TEXT_MAX (128 << 10)

/* A kind that a finding does not have. CLT_KIND_COUNT would be a kind in a later version. */
#define CLT_TRACE_NO_KIND UINT8_MAX

/* Elements of a sequence, an array or a text. A text has no NUL. */
struct clt_span {
    const void *data;
    size_t length;
};

struct clt_trace_origin {
    uint64_t pid;
    uint64_t tid;
};

struct clt_trace_argument {
    uint64_t bits;          /* a scalar, or the address that a pointer holds */
    struct clt_span values; /* what is behind it; for strings, each one's length or -1 for NULL */
    struct clt_span text;   /* those strings, joined */
};

struct clt_trace_call {
    struct clt_trace_origin from;
    uint64_t status;
    uint64_t result;
    struct clt_trace_argument arguments[CLT_PARAMETERS_MAX];
};

#endif
