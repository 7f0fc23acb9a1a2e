/* Parses JSON within limits, and checks the type and range of each field that is read. */
#include "report/json/fields.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "report/formats/text_format.h"
#include "report/names.h"
#include "report/support/file.h"
#include "report/support/xalloc.h"

/* Seconds and rates. Sums of them stay finite. */
#define REAL_MAX 1e30

static const char *fault_words(const json_error_t *fault)
{
    if (json_error_code(fault) == json_error_premature_end_of_input)
        return "the report is cut short";
    if (json_error_code(fault) == json_error_stack_overflow)
        return "it nests deeper than any report does";
    return "it is not valid JSON";
}

json_t *clt_json_parse(const char *name, const char *text, size_t size, char **error)
{
    size_t mark = clt_byte_order_mark(text, size);
    if (size == mark) {
        *error = clt_xasprintf("%s: the file is empty", name);
        return NULL;
    }
    if (memchr(text, '\0', size)) {
        *error = clt_xasprintf("%s: it holds a NUL byte; a report is JSON text in UTF-8", name);
        return NULL;
    }
    json_error_t fault;
    json_t *root = json_loadb(text + mark, size - mark, 0, &fault);
    if (!root)
        *error = clt_xasprintf("%s:%d: %s: %s", name, fault.line, fault_words(&fault), fault.text);
    return root;
}

json_t *clt_json_load(const char *path, char **error)
{
    size_t size;
    char *text = clt_file_read(path, CLT_JSON_MAX_SIZE, &size);
    if (!text && errno == EFBIG)
        *error = clt_xasprintf("%s: a report may have at most %s", path,
                               clt_size_words(CLT_JSON_MAX_SIZE).text);
    else if (!text)
        *error = clt_xasprintf("cannot read the report %s: %m", path);
    json_t *root = text ? clt_json_parse(path, text, size, error) : NULL;
    free(text);
    return root;
}

void clt_json_fault(struct clt_json_reader *reader, const char *format, ...)
{
    if (reader->fault)
        return;
    char message[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    reader->fault = reader->list ? clt_xasprintf("%s[%zu]: %s", reader->list, reader->item, message)
                                 : clt_xcheck(strdup(message));
}

static bool is_absent(json_t *value)
{
    return !value || json_is_null(value);
}

static const char *type_words(json_type type)
{
    if (type == JSON_OBJECT)
        return "an object";
    return type == JSON_ARRAY ? "an array" : "a string";
}

void clt_field_require(struct clt_json_reader *reader, json_t *object, const char *key)
{
    if (is_absent(json_object_get(object, key)))
        clt_json_fault(reader, "\"%s\" is missing", key);
}

json_t *clt_field_of_type(struct clt_json_reader *reader, json_t *object, const char *key,
                          json_type type)
{
    json_t *value = json_object_get(object, key);
    if (is_absent(value))
        return NULL;
    if (json_typeof(value) == type)
        return value;
    clt_json_fault(reader, "\"%s\" must be %s", key, type_words(type));
    return NULL;
}

const char *clt_field_text(struct clt_json_reader *reader, json_t *object, const char *key)
{
    return clt_text_intern(json_string_value(clt_field_of_type(reader, object, key, JSON_STRING)));
}

uint64_t clt_value_count(struct clt_json_reader *reader, json_t *value, const char *key,
                         uint64_t largest, uint64_t otherwise)
{
    if (is_absent(value))
        return otherwise;
    json_int_t count = json_is_integer(value) ? json_integer_value(value) : -1;
    /* Some tools rewrite 1000000 as 1e6 or 1000000.0. */
    double real = json_is_real(value) ? json_real_value(value) : -1;
    if (real >= 0 && real < (double)INT64_MAX && (double)(json_int_t)real == real)
        count = (json_int_t)real;
    if (count >= 0 && (uint64_t)count <= largest)
        return count;
    clt_json_fault(reader, "\"%s\" must be a whole number from 0 to %" PRIu64, key, largest);
    return otherwise;
}

uint64_t clt_field_count(struct clt_json_reader *reader, json_t *object, const char *key,
                         uint64_t largest, uint64_t otherwise)
{
    return clt_value_count(reader, json_object_get(object, key), key, largest, otherwise);
}

double clt_value_real(struct clt_json_reader *reader, json_t *value, const char *key,
                      double otherwise)
{
    if (is_absent(value))
        return otherwise;
    double real = json_number_value(value);
    if (json_is_number(value) && real >= 0)
        return real < REAL_MAX ? real : REAL_MAX;
    clt_json_fault(reader, "\"%s\" must be a number that is not negative", key);
    return otherwise;
}

double clt_field_real(struct clt_json_reader *reader, json_t *object, const char *key,
                      double otherwise)
{
    return clt_value_real(reader, json_object_get(object, key), key, otherwise);
}

unsigned clt_field_name(struct clt_json_reader *reader, json_t *object, const char *key,
                        const char *(*name_of)(unsigned), unsigned count, unsigned otherwise)
{
    const char *name = json_string_value(clt_field_of_type(reader, object, key, JSON_STRING));
    int value = clt_name_find(name, name_of, count);
    if (name && value < 0)
        clt_json_fault(reader, "\"%s\" is \"%.40s\", which this version of cltrack does not know",
                       key, name);
    return value < 0 ? otherwise : (unsigned)value;
}

json_t *clt_item_of_type(struct clt_json_reader *reader, json_t *array, size_t index,
                         json_type type, const char *what)
{
    json_t *value = json_array_get(array, index);
    if (value && json_typeof(value) == type)
        return value;
    clt_json_fault(reader, "%s must be %s", what, type_words(type));
    return NULL;
}

const char *clt_item_text(struct clt_json_reader *reader, json_t *array, size_t index,
                          const char *what)
{
    return clt_text_intern(
        json_string_value(clt_item_of_type(reader, array, index, JSON_STRING, what)));
}
