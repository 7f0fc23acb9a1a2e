/* The parts of a trace's payloads that do not come from the model. See trace/payloads.h. */
#ifndef CLT_TRACE_PAYLOAD_H
#define CLT_TRACE_PAYLOAD_H

#include "observers/calls/signature.h"

/* An event has to fit in a buffer, so what lies behind an argument is cut. */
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

enum clt_form {
    CLT_FORM_INTEGER,  /* a uint64_t: signed, unsigned, an enum or a pointer */
    CLT_FORM_TEXT,     /* a clt_span of char */
    CLT_FORM_ELEMENTS, /* a clt_span of integers: a fixed array, or a sequence with its length */
};

/* How a trace viewer is to show an integer. */
enum clt_display {
    CLT_DISPLAY_NUMBER,
    CLT_DISPLAY_HEX,
    CLT_DISPLAY_KIND,
    CLT_DISPLAY_FINDING,
};

struct clt_field {
    const char *name;
    uint16_t offset; /* in the payload */
    uint8_t form;
    /* These three are of the integer, or of one element. */
    uint8_t size;
    bool is_signed;
    uint8_t display;
    uint8_t fixed_length; /* of an array; 0 for a sequence */
};

struct clt_trace_event {
    const char *name;
    const struct clt_field *fields;
    size_t field_count;
    int function; /* a clt_function, or -1 */
};

/* A trace has the length of a sequence NAME in a field of its own before it, _NAME_length. */
#define CLT_TRACE_LENGTH_PREFIX "_"
#define CLT_TRACE_LENGTH_SUFFIX "_length"

#endif
