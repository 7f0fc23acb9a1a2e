/* Writes the entry and the exit of a call, with what lies behind its pointers. */
#include <string.h>
#include <sys/mman.h>

#include "trace/provider/provider.h"

#define STRINGS_MAX (CLT_TRACE_ARRAY_MAX / sizeof(int64_t))

struct joined {
    int64_t lengths[STRINGS_MAX];
    char text[CLT_TRACE_TEXT_MAX];
};

static struct clt_span values_of(const clt_call_event *call, const struct clt_parameter *parameter)
{
    /* A fixed array is written in full, also when the program passed NULL. */
    static const uint64_t zeroes[3];
    size_t length = clt_argument_length(call, parameter);
    size_t limit = CLT_TRACE_ARRAY_MAX / parameter->size;
    if (length == 0)
        return (struct clt_span){zeroes, 0};
    return (struct clt_span){clt_argument_pointer(call, parameter),
                             length < limit ? length : limit};
}

/* Replaces an argument's pointers to strings by their lengths and text. Returns what to unmap. */
static void *join_strings(const clt_call_event *call, const struct clt_parameter *parameter,
                          struct clt_trace_argument *argument)
{
    struct joined *joined =
        argument->values.length
            ? mmap(NULL, sizeof *joined, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
            : MAP_FAILED;
    if (joined == MAP_FAILED) {
        argument->values.length = 0;
        argument->text = argument->values;
        return NULL;
    }
    size_t used = 0;
    for (size_t i = 0; i < argument->values.length; i++) {
        size_t length;
        const char *text =
            clt_argument_string(call, parameter, i, sizeof joined->text - used, &length);
        joined->lengths[i] = text ? (int64_t)length : -1;
        if (text)
            memcpy(joined->text + used, text, length);
        used += length;
    }
    argument->values.data = joined->lengths;
    argument->text = (struct clt_span){joined->text, used};
    return joined;
}

void clt_trace_call(const clt_call_event *call, void *unused)
{
    (void)unused;
    clt_trace_begin();
    const struct clt_signature *signature = &clt_signatures[clt_function_of(call)];
    const struct clt_parameter *parameters = clt_parameters_of(call);
    void *memory = NULL; /* no function takes two arrays of strings */

    struct clt_trace_call payload;
    payload.from = clt_trace_here();
    payload.status = (uint64_t)call->status;
    if (signature->result == CLT_RESULT_POINTER)
        payload.result = (uintptr_t)clt_result_pointer(call);
    for (size_t i = 0; i < signature->count; i++) {
        struct clt_trace_argument *argument = &payload.arguments[i];
        argument->bits = clt_argument_bits(call, &parameters[i]);
        if (parameters[i].extent == CLT_EXTENT_NONE)
            continue;
        argument->values = values_of(call, &parameters[i]);
        if (parameters[i].extent == CLT_EXTENT_STRINGS)
            memory = join_strings(call, &parameters[i], argument);
    }
    clt_trace_write(CLT_TRACE_CALL(clt_function_of(call), call->is_exit), &payload);
    if (memory)
        munmap(memory, sizeof(struct joined));
    if (call->is_exit)
        clt_trace_gaps();
}
