/*
 * Rebuilds the typed event of a call. Whatever the trace holds, each pointer that an observer may
 * follow leads to as many elements as the call's own arguments promise.
 */
#include <string.h>

#include "trace/replay/decoder.h"
#include "trace/replay/replay.h"

/* The most that is made up of zeroes, for one call, where the recording cut something. */
#define PADDING_MAX (64 << 20)
/* Enough for any fixed array or struct, for one result, and to end a string or a property list. */
#define SLACK 256

struct rebuilding {
    union {
        clt_call_event call;
        char bytes[sizeof(clt_call_event) + (CLT_PARAMETERS_MAX + 1) * sizeof(uint64_t)];
    };
    size_t padding_left;
    bool is_cut;
};

static void set_pointer(struct rebuilding *event, size_t offset, const void *pointer)
{
    memcpy(event->bytes + offset, &pointer, sizeof pointer);
}

/* A copy of `recorded` with room for `wanted` elements, or NULL if that is beyond belief. */
static void *padded(struct rebuilding *event, struct clt_span recorded, size_t wanted, size_t size)
{
    size_t missing = wanted > recorded.length ? wanted - recorded.length : 0;
    if (missing > event->padding_left / size)
        return NULL;
    event->padding_left -= missing * size;
    event->is_cut |= missing > 0;
    void *copy = clt_scratch((recorded.length + missing) * size + SLACK);
    return recorded.length ? memcpy(copy, recorded.data, recorded.length * size) : copy;
}

static bool split_strings(struct rebuilding *event, const struct clt_parameter *parameter,
                          const struct clt_trace_argument *argument)
{
    size_t count = clt_argument_length(&event->call, parameter);
    const char **strings = (const char **)clt_argument_pointer(&event->call, parameter);
    const int64_t *lengths = argument->values.data;
    struct clt_span rest = argument->text;
    for (size_t i = 0; i < count; i++) {
        int64_t length = i < argument->values.length ? lengths[i] : 0;
        strings[i] = NULL;
        if (length < 0)
            continue;
        struct clt_span text = {rest.data,
                                (size_t)length < rest.length ? (size_t)length : rest.length};
        if (text.length > 0)
            rest =
                (struct clt_span){(const char *)rest.data + text.length, rest.length - text.length};
        size_t given = clt_argument_given_length(&event->call, parameter, i);
        strings[i] = text.length || given ? padded(event, text, given, 1) : "";
        if (!strings[i])
            return false;
    }
    event->is_cut |= argument->text.length == CLT_TRACE_TEXT_MAX;
    return true;
}

/* The first step gives each pointer what was recorded, and lengths can then be read. */
static void copy_arguments(struct rebuilding *event, const struct clt_trace_call *payload,
                           size_t count)
{
    const struct clt_parameter *parameters = clt_parameters_of(&event->call);
    for (size_t i = 0; i < count; i++) {
        const struct clt_trace_argument *argument = &payload->arguments[i];
        if (parameters[i].extent == CLT_EXTENT_NONE)
            clt_store_element(event->bytes + parameters[i].offset, parameters[i].size, 0,
                              argument->bits);
        else if (argument->bits)
            set_pointer(event, parameters[i].offset,
                        padded(event, argument->values, 0, parameters[i].size));
    }
}

static bool pad_arguments(struct rebuilding *event, const struct clt_trace_call *payload,
                          size_t count)
{
    const struct clt_parameter *parameters = clt_parameters_of(&event->call);
    for (size_t i = 0; i < count; i++) {
        size_t wanted = clt_argument_length(&event->call, &parameters[i]);
        if (wanted <= payload->arguments[i].values.length)
            continue;
        void *whole = padded(event, payload->arguments[i].values, wanted, parameters[i].size);
        if (!whole)
            return false;
        set_pointer(event, parameters[i].offset, whole);
    }
    for (size_t i = 0; i < count; i++)
        if (parameters[i].extent == CLT_EXTENT_STRINGS &&
            !split_strings(event, &parameters[i], &payload->arguments[i]))
            return false;
    return true;
}

void clt_replay_call(unsigned function, bool is_exit, const struct clt_trace_call *payload)
{
    const struct clt_signature *signature = &clt_signatures[function];
    struct rebuilding event = {.bytes = {0}, .padding_left = PADDING_MAX};
    cl_int status = (cl_int)payload->status;
    event.call = (clt_call_event){clt_function_name(function), status, (uint16_t)function, is_exit};
    if (signature->result == CLT_RESULT_STATUS)
        memcpy(event.bytes + signature->result_offset, &status, sizeof status);
    else if (signature->result == CLT_RESULT_POINTER)
        set_pointer(&event, signature->result_offset, (void *)(uintptr_t)payload->result);

    copy_arguments(&event, payload, signature->count);
    if (!pad_arguments(&event, payload, signature->count)) {
        clt_replay.damaged_events++;
        return;
    }
    clt_replay.cut_calls += event.is_cut && !is_exit;
    if (is_exit)
        clt_call_exit(&event.call, function, status);
    else
        clt_call_enter(&event.call, function);
}
