/* The public view of any call's arguments: their lengths, and the call as a line of text. */
#include <inttypes.h>

#include "observers/calls/signature.h"
#include "observers/line.h"

#define ELEMENTS_SHOWN 16
#define STRINGS_SHOWN 4
#define BYTES_SHOWN 32
#define CHARACTERS_SHOWN 64

static size_t least(size_t one, size_t other)
{
    return one < other ? one : other;
}

size_t clt_call_length(const clt_call_event *call, const void *argument)
{
    const struct clt_parameter *parameters = clt_parameters_of(call);
    for (size_t i = 0; i < clt_signatures[clt_function_of(call)].count; i++)
        if ((const char *)call + parameters[i].offset == argument)
            return clt_argument_length(call, &parameters[i]);
    return 0;
}

static void add_value(struct clt_line *line, enum clt_value value, uint64_t bits)
{
    if (value == CLT_VALUE_SIGNED)
        clt_line_add(line, "%" PRId64, (int64_t)bits);
    else if (value == CLT_VALUE_UNSIGNED)
        clt_line_add(line, "%" PRIu64, bits);
    else if (bits == 0 && (value == CLT_VALUE_HANDLE || value == CLT_VALUE_POINTER))
        clt_line_add(line, "NULL");
    else
        clt_line_add(line, "%#" PRIx64, bits);
}

static void add_string(struct clt_line *line, const char *text, size_t length)
{
    clt_line_add(line, "\"");
    for (size_t i = 0; i < least(length, CHARACTERS_SHOWN); i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte == '\n')
            clt_line_add(line, "\\n");
        else if (byte == '"' || byte == '\\')
            clt_line_add(line, "\\%c", byte);
        else if (byte < ' ' || byte > '~')
            clt_line_add(line, "\\x%02x", byte);
        else
            clt_line_add(line, "%c", byte);
    }
    clt_line_add(line, length > CHARACTERS_SHOWN ? "\"..." : "\"");
}

static void add_bytes(struct clt_line *line, const unsigned char *bytes, size_t length)
{
    clt_line_add(line, "<");
    for (size_t i = 0; i < least(length, BYTES_SHOWN); i++)
        clt_line_add(line, "%02x", bytes[i]);
    clt_line_add(line, length > BYTES_SHOWN ? "...>" : ">");
}

static void add_element(struct clt_line *line, const clt_call_event *call,
                        const struct clt_parameter *parameter, size_t index)
{
    uint64_t bits = clt_element_at(parameter, clt_argument_pointer(call, parameter), index);
    if (parameter->extent == CLT_EXTENT_STRINGS && bits) {
        size_t length;
        const char *text =
            clt_argument_string(call, parameter, index, CHARACTERS_SHOWN + 1, &length);
        add_string(line, text, length);
    } else {
        add_value(line,
                  parameter->extent == CLT_EXTENT_PROPERTIES ? CLT_VALUE_FLAGS : parameter->value,
                  bits);
    }
}

static void add_array(struct clt_line *line, const clt_call_event *call,
                      const struct clt_parameter *parameter, size_t length)
{
    size_t shown = parameter->extent == CLT_EXTENT_STRINGS ? STRINGS_SHOWN : ELEMENTS_SHOWN;
    clt_line_add(line, "[");
    for (size_t i = 0; i < least(length, shown); i++) {
        if (i > 0)
            clt_line_add(line, ", ");
        add_element(line, call, parameter, i);
    }
    clt_line_add(line, length > shown ? ", ...]" : "]");
}

static void add_argument(struct clt_line *line, const clt_call_event *call,
                         const struct clt_parameter *parameter)
{
    uint64_t bits = clt_argument_bits(call, parameter);
    size_t length = clt_argument_length(call, parameter);
    if (parameter->extent == CLT_EXTENT_NONE)
        add_value(line, parameter->value, bits);
    else if (bits == 0)
        clt_line_add(line, "NULL");
    else if (parameter->extent == CLT_EXTENT_STRING)
        add_string(line, clt_argument_pointer(call, parameter), length);
    else if (parameter->value == CLT_VALUE_BYTE)
        add_bytes(line, clt_argument_pointer(call, parameter), length);
    else
        add_array(line, call, parameter, length);
}

static void add_result(struct clt_line *line, const clt_call_event *call, enum clt_result result)
{
    if (result == CLT_RESULT_POINTER) {
        clt_line_add(line, " = ");
        add_value(line, CLT_VALUE_POINTER, (uintptr_t)clt_result_pointer(call));
    }
    if (result == CLT_RESULT_STATUS)
        clt_line_add(line, " = %s", clt_error_name(call->status));
    else if (call->status != CL_SUCCESS)
        clt_line_add(line, " (%s)", clt_error_name(call->status));
}

char *clt_call_format(const clt_call_event *call, char *text, size_t size)
{
    const struct clt_signature *signature = &clt_signatures[clt_function_of(call)];
    const struct clt_parameter *parameters = clt_parameters_of(call);
    struct clt_line line = {text, size};
    clt_line_add(&line, "%s(", call->function);
    for (size_t i = 0; i < signature->count; i++) {
        clt_line_add(&line, "%s%s=", i > 0 ? ", " : "", parameters[i].name);
        add_argument(&line, call, &parameters[i]);
    }
    clt_line_add(&line, ")");
    if (call->is_exit)
        add_result(&line, call, signature->result);
    return text;
}
