/* Reads a call's arguments by its signature, and knows how far each pointer may be followed. */
#include <string.h>

#include "observers/calls/signature.h"

#define DIMENSIONS_MAX 3
#define PROPERTIES_MAX 512

uint64_t clt_element_at(const struct clt_parameter *parameter, const void *elements, size_t index)
{
    uint64_t bits = clt_load_element(elements, parameter->size, index);
    bool is_narrow = parameter->size == sizeof(int32_t) && parameter->value == CLT_VALUE_SIGNED;
    return is_narrow ? (uint64_t)(int32_t)bits : bits;
}

static const void *pointer_at(const clt_call_event *call, size_t offset)
{
    const void *pointer;
    memcpy(&pointer, (const char *)call + offset, sizeof pointer);
    return pointer;
}

const void *clt_argument_pointer(const clt_call_event *call, const struct clt_parameter *parameter)
{
    return pointer_at(call, parameter->offset);
}

static const struct clt_parameter *parameter_meaning(const clt_call_event *call,
                                                     enum clt_meaning meaning)
{
    size_t offset = clt_signatures[clt_function_of(call)].offsets[meaning];
    const struct clt_parameter *parameter = offset ? clt_parameters_of(call) : NULL;
    while (parameter && parameter->offset != offset)
        parameter++;
    return parameter;
}

uint64_t clt_argument_number(const clt_call_event *call, enum clt_meaning meaning)
{
    const struct clt_parameter *parameter = parameter_meaning(call, meaning);
    return parameter ? clt_argument_bits(call, parameter) : 0;
}

const void *clt_argument_array(const clt_call_event *call, enum clt_meaning meaning, size_t *count)
{
    const struct clt_parameter *parameter = parameter_meaning(call, meaning);
    *count = parameter ? clt_argument_length(call, parameter) : 0;
    return clt_argument_meaning(call, meaning);
}

const void *clt_result_pointer(const clt_call_event *call)
{
    return pointer_at(call, clt_signatures[clt_function_of(call)].result_offset);
}

uint64_t clt_argument_bits(const clt_call_event *call, const struct clt_parameter *parameter)
{
    if (parameter->extent != CLT_EXTENT_NONE)
        return (uintptr_t)clt_argument_pointer(call, parameter);
    return clt_element_at(parameter, (const char *)call + parameter->offset, 0);
}

static size_t properties_length(const struct clt_parameter *parameter, const void *list)
{
    for (size_t key = 0; key < PROPERTIES_MAX; key += 2) {
        uint64_t name = clt_element_at(parameter, list, key);
        if (name == 0 || name == UINT64_MAX)
            return key + 1;
    }
    return PROPERTIES_MAX;
}

static size_t counted_length(const clt_call_event *call, const struct clt_parameter *parameter)
{
    const struct clt_parameter *all = clt_parameters_of(call);
    uint64_t length = clt_argument_bits(call, &all[parameter->length]);
    if (!parameter->is_output || parameter->count == CLT_NO_PARAMETER)
        return length;
    const void *count = clt_argument_pointer(call, &all[parameter->count]);
    uint64_t written = count ? clt_element_at(&all[parameter->count], count, 0) : length;
    return written < length ? written : length;
}

size_t clt_argument_length(const clt_call_event *call, const struct clt_parameter *parameter)
{
    if (parameter->extent == CLT_EXTENT_NONE)
        return 0;
    const void *elements = clt_argument_pointer(call, parameter);
    bool written = call->is_exit && (call->status == CL_SUCCESS || parameter->is_error);
    if (!elements || (parameter->is_output && !written))
        return 0;

    switch (parameter->extent) {
    case CLT_EXTENT_FIXED:
    case CLT_EXTENT_STRUCT:
        return parameter->length;
    case CLT_EXTENT_PROPERTIES:
        return properties_length(parameter, elements);
    case CLT_EXTENT_STRING:
        return strlen(elements);
    case CLT_EXTENT_DIMENSIONS:
        return counted_length(call, parameter) <= DIMENSIONS_MAX ? counted_length(call, parameter)
                                                                 : 0;
    default:
        return counted_length(call, parameter);
    }
}

size_t clt_argument_given_length(const clt_call_event *call, const struct clt_parameter *parameter,
                                 size_t index)
{
    if (parameter->count == CLT_NO_PARAMETER)
        return 0;
    const size_t *lengths = clt_argument_pointer(call, &clt_parameters_of(call)[parameter->count]);
    return lengths ? lengths[index] : 0;
}

const char *clt_argument_string(const clt_call_event *call, const struct clt_parameter *parameter,
                                size_t index, size_t limit, size_t *length)
{
    const char *text = ((const char *const *)clt_argument_pointer(call, parameter))[index];
    size_t given = clt_argument_given_length(call, parameter, index);
    *length = text ? strnlen(text, given && given < limit ? given : limit) : 0;
    return text;
}
