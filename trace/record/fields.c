/* Declares events to babeltrace2, and copies payloads into them. Only memory can fail here. */
#include "trace/record/fields.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "report/support/xalloc.h"

static void check(int status)
{
    if (status < 0)
        clt_xcheck(NULL);
}

static bool is_sequence(const struct clt_field *field)
{
    return field->form == CLT_FORM_ELEMENTS && !field->fixed_length;
}

/* --- Classes --- */

static bt_field_class *make_enumeration(bt_trace_class *trace, bool is_kind)
{
    bt_field_class *class = clt_xcheck(bt_field_class_enumeration_unsigned_create(trace));
    for (unsigned value = 0; value < (is_kind ? CLT_KIND_COUNT : CLT_FINDING_COUNT); value++) {
        bt_integer_range_set_unsigned *values = clt_xcheck(bt_integer_range_set_unsigned_create());
        check(bt_integer_range_set_unsigned_add_range(values, value, value));
        check(bt_field_class_enumeration_unsigned_add_mapping(
            class, is_kind ? clt_kind_name(value) : clt_finding_name(value), values));
        bt_integer_range_set_unsigned_put_ref(values);
    }
    return class;
}

static bt_field_class *make_integer(bt_trace_class *trace, const struct clt_field *field)
{
    bt_field_class *class;
    if (field->display == CLT_DISPLAY_KIND || field->display == CLT_DISPLAY_FINDING)
        class = make_enumeration(trace, field->display == CLT_DISPLAY_KIND);
    else if (field->is_signed)
        class = clt_xcheck(bt_field_class_integer_signed_create(trace));
    else
        class = clt_xcheck(bt_field_class_integer_unsigned_create(trace));
    bt_field_class_integer_set_field_value_range(class, (uint64_t)field->size * CHAR_BIT);
    if (field->display == CLT_DISPLAY_HEX)
        bt_field_class_integer_set_preferred_display_base(
            class, BT_FIELD_CLASS_INTEGER_PREFERRED_DISPLAY_BASE_HEXADECIMAL);
    return class;
}

/* Takes over `class`, and returns it borrowed. */
static bt_field_class *append(bt_field_class *payload, const char *name, bt_field_class *class)
{
    check(bt_field_class_structure_append_member(payload, name, clt_xcheck(class)));
    bt_field_class_put_ref(class);
    return class;
}

static bt_field_class *append_length(bt_trace_class *trace, bt_field_class *payload,
                                     const char *sequence)
{
    char *name = clt_xasprintf(CLT_TRACE_LENGTH_PREFIX "%s" CLT_TRACE_LENGTH_SUFFIX, sequence);
    bt_field_class *length =
        append(payload, name, make_integer(trace, &(struct clt_field){.size = sizeof(uint32_t)}));
    free(name);
    return length;
}

static void append_field(bt_trace_class *trace, bt_field_class *payload,
                         const struct clt_field *field)
{
    if (field->form == CLT_FORM_TEXT) {
        append(payload, field->name, bt_field_class_string_create(trace));
    } else if (field->form == CLT_FORM_INTEGER) {
        append(payload, field->name, make_integer(trace, field));
    } else {
        bt_field_class *element = make_integer(trace, field);
        append(payload, field->name,
               is_sequence(field)
                   ? bt_field_class_array_dynamic_create(trace, element,
                                                         append_length(trace, payload, field->name))
                   : bt_field_class_array_static_create(trace, element, field->fixed_length));
        bt_field_class_put_ref(element);
    }
}

const bt_event_class *clt_fields_declare(bt_stream_class *stream,
                                         const struct clt_trace_event *event)
{
    bt_trace_class *trace = bt_stream_class_borrow_trace_class(stream);
    bt_field_class *payload = clt_xcheck(bt_field_class_structure_create(trace));
    for (size_t i = 0; i < event->field_count; i++)
        append_field(trace, payload, &event->fields[i]);
    bt_event_class *class = clt_xcheck(bt_event_class_create(stream));
    check(bt_event_class_set_name(class, event->name));
    check(bt_event_class_set_payload_field_class(class, payload));
    bt_field_class_put_ref(payload);
    bt_event_class_put_ref(class);
    return class;
}

/* --- Values --- */

static void set_integer(bt_field *member, const struct clt_field *field, uint64_t bits)
{
    unsigned spare = (unsigned)(sizeof bits - field->size) * CHAR_BIT;
    if (field->is_signed)
        bt_field_integer_signed_set_value(member, (int64_t)(bits << spare) >> spare);
    else
        bt_field_integer_unsigned_set_value(member, bits << spare >> spare);
}

static void set_text(bt_field *member, struct clt_span text)
{
    /* Also for no text: a field is reused, and only appending ends its old one with a NUL. */
    bt_field_string_clear(member);
    check(bt_field_string_append_with_length(member, text.data, strnlen(text.data, text.length)));
}

/* A fixed array is written in full, also when the program passed NULL. */
static void set_elements(bt_field *member, const struct clt_field *field, struct clt_span elements)
{
    size_t length = is_sequence(field) ? elements.length : field->fixed_length;
    if (is_sequence(field))
        check(bt_field_array_dynamic_set_length(member, length));
    for (size_t i = 0; i < length; i++)
        set_integer(bt_field_array_borrow_element_field_by_index(member, i), field,
                    i < elements.length ? clt_load_element(elements.data, field->size, i) : 0);
}

void clt_fields_fill(bt_event *filled, const struct clt_trace_event *event, const void *payload)
{
    bt_field *members = bt_event_borrow_payload_field(filled);
    uint64_t index = 0;
    const struct clt_field *end = event->fields + event->field_count;
    for (const struct clt_field *field = event->fields; field < end; field++) {
        const void *value = (const char *)payload + field->offset;
        const struct clt_span *span = value;
        if (is_sequence(field))
            bt_field_integer_unsigned_set_value(
                bt_field_structure_borrow_member_field_by_index(members, index++), span->length);
        bt_field *member = bt_field_structure_borrow_member_field_by_index(members, index++);
        if (field->form == CLT_FORM_INTEGER)
            set_integer(member, field, *(const uint64_t *)value);
        else if (field->form == CLT_FORM_TEXT)
            set_text(member, *span);
        else
            set_elements(member, field, *span);
    }
}
