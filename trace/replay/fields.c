/* Reads babeltrace2's events into payloads, matching their fields to ours by name. */
#include "trace/replay/fields.h"

#include <string.h>

#include "trace/replay/decoder.h"
#include "trace/replay/replay.h"

#define STEPS_MAX (3 * CLT_PARAMETERS_MAX)

struct step {
    const struct clt_field *field;
    uint64_t member;
    bool is_signed;
};

struct plan {
    const struct clt_trace_event *type; /* NULL for an unknown event */
    size_t unknown_fields;
    size_t payload_size;
    size_t step_count;
    struct step steps[STEPS_MAX];
};

static bool is_a(const bt_field_class *class, bt_field_class_type type)
{
    return bt_field_class_type_is(bt_field_class_get_type(class), type);
}

/* False if the trace's field has another form than ours. */
static bool fits(struct step *step, const bt_field_class *class)
{
    if (step->field->form == CLT_FORM_TEXT)
        return is_a(class, BT_FIELD_CLASS_TYPE_STRING);
    if (step->field->form == CLT_FORM_ELEMENTS) {
        if (!is_a(class, BT_FIELD_CLASS_TYPE_ARRAY))
            return false;
        class = bt_field_class_array_borrow_element_field_class_const(class);
    }
    step->is_signed = is_a(class, BT_FIELD_CLASS_TYPE_SIGNED_INTEGER);
    return is_a(class, BT_FIELD_CLASS_TYPE_INTEGER);
}

static bool is_sequence_length(const char *name)
{
    size_t length = strlen(name);
    return name[0] == *CLT_TRACE_LENGTH_PREFIX && length > strlen(CLT_TRACE_LENGTH_SUFFIX) &&
           strcmp(name + length - strlen(CLT_TRACE_LENGTH_SUFFIX), CLT_TRACE_LENGTH_SUFFIX) == 0;
}

static void make_plan(struct plan *plan, const bt_event_class *class)
{
    const char *name = bt_event_class_get_name(class);
    const bt_field_class *payload = bt_event_class_borrow_payload_field_class_const(class);
    plan->type = name && payload ? clt_decoder_find(name) : NULL;
    if (!plan->type)
        return;
    int function = plan->type->function;
    plan->payload_size =
        function < 0 ? sizeof(union clt_trace_payload)
                     : offsetof(struct clt_trace_call, arguments) +
                           clt_signatures[function].count * sizeof(struct clt_trace_argument);

    for (uint64_t i = 0; i < bt_field_class_structure_get_member_count(payload); i++) {
        const bt_field_class_structure_member *member =
            bt_field_class_structure_borrow_member_by_index_const(payload, i);
        const char *field = bt_field_class_structure_member_get_name(member);
        struct step step = {.field = clt_decoder_field(plan->type, field), .member = i};
        if (step.field && plan->step_count < STEPS_MAX &&
            fits(&step, bt_field_class_structure_member_borrow_field_class_const(member)))
            plan->steps[plan->step_count++] = step;
        else
            plan->unknown_fields += !is_sequence_length(field);
    }
}

static uint64_t read_integer(const struct step *step, const bt_field *field)
{
    return step->is_signed ? (uint64_t)bt_field_integer_signed_get_value(field)
                           : bt_field_integer_unsigned_get_value(field);
}

static struct clt_span read_span(const struct step *step, const bt_field *field)
{
    if (step->field->form == CLT_FORM_TEXT)
        return (struct clt_span){bt_field_string_get_value(field),
                                 bt_field_string_get_length(field)};
    size_t length = bt_field_array_get_length(field);
    void *elements = length ? clt_scratch(length * step->field->size) : NULL;
    for (size_t i = 0; i < length; i++)
        clt_store_element(
            elements, step->field->size, i,
            read_integer(step, bt_field_array_borrow_element_field_by_index_const(field, i)));
    return (struct clt_span){elements, length};
}

void clt_fields_dispatch(struct clt_table *plans, const bt_event *event, uint64_t time,
                         uint32_t host)
{
    const bt_event_class *class = bt_event_borrow_class_const(event);
    bool added;
    struct plan *plan = clt_table_get(plans, &class, sizeof class, sizeof *plan, &added);
    if (added)
        make_plan(plan, class);
    clt_replay.unknown_events += !plan->type;
    clt_replay.unknown_fields += plan->unknown_fields;
    if (!plan->type)
        return;
    size_t wanted =
        clt_decoder_is_wanted(plan->type) ? plan->payload_size : sizeof(struct clt_trace_origin);

    union clt_trace_payload payload;
    memset(&payload, 0, wanted);
    const bt_field *fields = bt_event_borrow_payload_field_const(event);
    for (const struct step *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        if (step->field->offset >= wanted)
            continue;
        const bt_field *field =
            bt_field_structure_borrow_member_field_by_index_const(fields, step->member);
        void *place = (char *)&payload + step->field->offset;
        if (step->field->form == CLT_FORM_INTEGER)
            *(uint64_t *)place = read_integer(step, field);
        else
            *(struct clt_span *)place = read_span(step, field);
    }
    clt_decoder_run(plan->type, &payload, time, host);
}
