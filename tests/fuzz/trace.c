/*
 * Replay behind babeltrace2: any sequence of events with any field values, through the decoders to
 * observers and the report. The same bytes are also walked as a stream file's packets.
 */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "report/formats/output.h"
#include "trace/replay/decoder.h"
#include "trace/replay/packets.h"
#include "trace/replay/traced.h"

struct input {
    const uint8_t *next;
    const uint8_t *end;
};

static uint8_t take_byte(struct input *input)
{
    return input->next < input->end ? *input->next++ : 0;
}

/* Mostly small, so that events refer to each other. */
static uint64_t take_number(struct input *input)
{
    uint64_t number = take_byte(input);
    if (number == UINT8_MAX)
        for (size_t i = 0; i < sizeof number; i++)
            number = number << 8 | take_byte(input);
    return number;
}

static void take_field(struct input *input, const struct clt_field *field, void *place)
{
    uint64_t number = take_number(input);
    if (field->form == CLT_FORM_INTEGER) {
        *(uint64_t *)place = number;
        return;
    }
    size_t length = number % 300;
    void *elements = length ? clt_scratch(length * field->size) : NULL;
    for (size_t i = 0; i < length; i++)
        clt_store_element(elements, field->size, i, take_number(input));
    *(struct clt_span *)place = (struct clt_span){elements, length};
}

static void replay_event(struct input *input, uint64_t time)
{
    /* The events that are no calls come first, and get half of the choices. */
    size_t others = CLT_TRACE_FIRST_CALL;
    size_t choice = take_byte(input);
    const struct clt_trace_event *event =
        &clt_trace_events[choice < 128 ? choice % others
                                       : (choice << 8 | take_byte(input)) % CLT_TRACE_EVENT_COUNT];
    union clt_trace_payload payload;
    memset(&payload, 0, sizeof payload);
    for (size_t i = 0; i < event->field_count; i++)
        take_field(input, &event->fields[i], (char *)&payload + event->fields[i].offset);
    clt_decoder_run(event, &payload, time, 1);
}

/* Reads the last of all that an observer is promised. */
static void read_call(const clt_call_event *call, void *sum)
{
    char text[CLT_CALL_TEXT_SIZE];
    if (strlen(clt_call_format(call, text, sizeof text)) == sizeof text - 1)
        abort();
    const struct clt_parameter *parameter = clt_parameters_of(call);
    for (size_t i = 0; i < clt_signatures[clt_function_of(call)].count; i++, parameter++) {
        size_t length = clt_argument_length(call, parameter);
        if (length > 0)
            *(uint64_t *)sum +=
                clt_element_at(parameter, clt_argument_pointer(call, parameter), length - 1);
    }
}

static void ask_about(const clt_object_event *event, void *user)
{
    (void)user;
    clt_object_info info = {.size = sizeof info};
    clt_stack_frame frames[2];
    clt_lookup(event->handle, &info);
    clt_each_child(event->parent, NULL, NULL);
    clt_site_frames(event->site, frames, 2);
    if (event->bytes == 1)
        clt_set_name(event->parent, info.label);
    if (event->bytes == 2)
        clt_ignore(event->handle);
    if (event->bytes == 3)
        clt_check_leaks(clt_mark_now() - 1);
}

static void scan_packets(const uint8_t *data, size_t size)
{
    int file = memfd_create("stream", 0);
    if (write(file, data, size) != (ssize_t)size)
        abort();
    struct clt_packets packets = clt_packets_scan(file);
    if (packets.whole > packets.readable || packets.readable > (off_t)size ||
        !clt_packets_close_last(file, &packets))
        abort();
    close(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static uint64_t sum;
    if (!clt_replay.log) {
        clt_replay.log = fopen("/dev/null", "w");
        clt_on_call_entry(read_call, &sum, NULL);
        clt_on_call_exit(read_call, &sum, NULL);
        clt_on_created(ask_about, NULL, NULL);
        clt_on_destroyed(ask_about, NULL, NULL);
    }
    scan_packets(data, size);

    clt_replay_start();
    clt_replay.report = clt_report_new(NULL, NULL);
    struct input input = {data, data + size};
    for (uint64_t time = 0; input.next < input.end; time += take_number(&input) << 20)
        replay_event(&input, time);
    clt_traced_end_all();
    clt_report_print(clt_replay.report, CLT_FORMAT_TEXT, 0, clt_replay.log);
    clt_report_print(clt_replay.report, CLT_FORMAT_JSON, 0, clt_replay.log);
    clt_report_free(clt_replay.report);
    return 0;
}
