/* What each function's event holds, for code that handles all of them: checks, printing, tracing.
 */
#ifndef CLT_OBSERVERS_CALLS_SIGNATURE_H
#define CLT_OBSERVERS_CALLS_SIGNATURE_H

#include "model/kinds.h"
#include "model/meanings.h"
#include "observers/calls/calls.h"

enum clt_value {
    CLT_VALUE_SIGNED,
    CLT_VALUE_UNSIGNED,
    CLT_VALUE_FLAGS,
    CLT_VALUE_ENUM,
    CLT_VALUE_HANDLE,
    CLT_VALUE_POINTER,
    CLT_VALUE_BYTE,
};

/* How many elements lie behind a parameter. */
enum clt_extent {
    CLT_EXTENT_NONE,       /* it is a scalar, or a pointer that is not followed */
    CLT_EXTENT_FIXED,      /* `length` */
    CLT_EXTENT_STRUCT,     /* `length` bytes */
    CLT_EXTENT_COUNTED,    /* as many as parameter number `length` says */
    CLT_EXTENT_DIMENSIONS, /* the same, if that is a possible work_dim */
    CLT_EXTENT_STRINGS,    /* the same, and each element is a string */
    CLT_EXTENT_PROPERTIES, /* pairs, and a key of 0 or -1 */
    CLT_EXTENT_STRING,
};

#define CLT_PARAMETERS_MAX 20
#define CLT_NO_PARAMETER UINT8_MAX

/* It holds no pointer, so that the table costs nothing at load time. */
struct clt_parameter {
    char name[32];
    uint16_t offset; /* in the event */
    uint8_t size;    /* of the scalar, or of one element */
    uint8_t value;   /* clt_value, of the same */
    uint8_t extent;
    uint8_t length;
    /* The parameter with the number that the driver wrote; for strings, with their lengths. */
    uint8_t count;
    /* Of handles that are checked on the way in: their clt_handle_type, and a bad one's error. */
    uint8_t handle_type;
    int16_t invalid;
    bool is_output;
    bool is_error; /* errcode_ret */
};

enum clt_result {
    CLT_RESULT_NONE,
    CLT_RESULT_STATUS,
    CLT_RESULT_POINTER,
};

/* The parts of a `reads` or `writes`: each is a parameter's number plus 1, or 0 if there is none.
 */
struct clt_access_parts {
    uint8_t object, offset, size, origin, region, row_pitch, slice_pitch, image;
    bool is_pointer; /* `object` is an address, and not a memory object */
};

enum clt_orders {
    CLT_ORDERS_NOTHING,
    CLT_ORDERS_MARKER,
    CLT_ORDERS_BARRIER,
};

/* What a call is to the check of commands. From FLUSH on, that has work before the driver. */
enum clt_follow_step {
    CLT_STEP_NONE,
    CLT_STEP_ENQUEUE, /* or a wait for commands */
    CLT_STEP_CREATE,
    CLT_STEP_POLL,
    CLT_STEP_RECORD,
    CLT_STEP_BIND,
    CLT_STEP_UNSEEN,
    CLT_STEP_FLUSH,
    CLT_STEP_SET,
    CLT_STEP_RELEASE,
    CLT_STEP_FREE,
    CLT_STEP_WATCH,
};

struct clt_signature {
    uint16_t first; /* in clt_parameters */
    uint8_t count;
    uint8_t result; /* clt_result */
    uint16_t result_offset;
    uint8_t offsets[CLT_MEANING_COUNT]; /* in the event, of the argument with that meaning; or 0 */
    uint8_t wait_count;                 /* in the event, of the wait list's length */
    bool blocks;                        /* always, unless an argument means BLOCKS_FLAG */
    uint8_t orders;                     /* clt_orders */
    uint8_t step;                       /* clt_follow_step */
    struct clt_access_parts reads, writes;
};

extern CLT_HIDDEN const struct clt_parameter clt_parameters[];
extern CLT_HIDDEN const struct clt_signature clt_signatures[CLT_FUNCTION_COUNT];

static inline const struct clt_parameter *clt_parameters_of(const clt_call_event *call)
{
    return &clt_parameters[clt_signatures[clt_function_of(call)].first];
}

/* Element `index` of an array of a parameter's values, extended to 64 bits by its sign. */
uint64_t clt_element_at(const struct clt_parameter *parameter, const void *elements, size_t index);

/* A scalar argument, or the address that a pointer argument holds. */
uint64_t clt_argument_bits(const clt_call_event *call, const struct clt_parameter *parameter);
const void *clt_argument_pointer(const clt_call_event *call, const struct clt_parameter *parameter);
/* The handle or pointer that has this meaning in the call; NULL also if no argument has it. */
static inline const void *clt_argument_meaning(const clt_call_event *call, enum clt_meaning meaning)
{
    size_t offset = clt_signatures[clt_function_of(call)].offsets[meaning];
    const void *pointer = NULL;
    if (offset)
        __builtin_memcpy(&pointer, (const char *)call + offset, sizeof pointer);
    return pointer;
}

/* The same for a number, and for an array with as many elements as may be read. */
uint64_t clt_argument_number(const clt_call_event *call, enum clt_meaning meaning);
const void *clt_argument_array(const clt_call_event *call, enum clt_meaning meaning, size_t *count);
/* The result, of a function that returns a handle or a pointer. */
const void *clt_result_pointer(const clt_call_event *call);

/* See clt_call_length. */
size_t clt_argument_length(const clt_call_event *call, const struct clt_parameter *parameter);

/* The length that the program gave for one of its strings, or 0 if a NUL ends it. */
size_t clt_argument_given_length(const clt_call_event *call, const struct clt_parameter *parameter,
                                 size_t index);
/* One of an argument's strings, or NULL; `*length` is at most `limit`. */
const char *clt_argument_string(const clt_call_event *call, const struct clt_parameter *parameter,
                                size_t index, size_t limit, size_t *length);

/* Element `index` of those of `size` bytes, with no sign extended. They need not be aligned. */
static inline uint64_t clt_load_element(const void *elements, size_t size, size_t index)
{
    const char *place = (const char *)elements + index * size;
    if (size == sizeof(uint64_t)) {
        uint64_t wide;
        __builtin_memcpy(&wide, place, sizeof wide);
        return wide;
    }
    if (size == sizeof(uint32_t)) {
        uint32_t narrow;
        __builtin_memcpy(&narrow, place, sizeof narrow);
        return narrow;
    }
    return (uint8_t)*place;
}

#endif
