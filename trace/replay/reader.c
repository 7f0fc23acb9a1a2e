/* Merges the streams by time. A trace is open only from its first event to its last. */
#include "trace/replay/reader.h"

#include <stdlib.h>
#include <string.h>

#include "report/formats/text_format.h"
#include "trace/replay/fields.h"
#include "trace/replay/source.h"
#include "trace/replay/traced.h"

struct stream {
    struct clt_source *source;
    bt_message_iterator *iterator;
    bt_message_array_const messages; /* ours from `next` on */
    uint64_t count;
    uint64_t next;
    uint64_t time; /* of that one, which is an event */
    uint32_t host;
    bool has_clock;
    bool is_damaged; /* after these messages */
};

struct reader {
    struct stream **heap; /* the earliest first */
    size_t count;
    struct clt_table hosts;
    struct clt_reading reading;
};

/* Processes on two machines may have one pid. */
static uint32_t number_host(struct reader *reader, const bt_stream *stream)
{
    const bt_value *value = bt_trace_borrow_environment_entry_value_by_name_const(
        bt_stream_borrow_trace_const(stream), "hostname");
    const char *name = value && bt_value_is_string(value) ? bt_value_string_get(value) : "";
    uint32_t *number = clt_table_get(&reader->hosts, name, strlen(name), sizeof *number, NULL);
    if (!*number)
        *number = (uint32_t)clt_table_count(&reader->hosts);
    return *number;
}

static void take_note(struct reader *reader, struct stream *stream, const bt_message *message)
{
    uint64_t dropped = 1;
    switch (bt_message_get_type(message)) {
    case BT_MESSAGE_TYPE_STREAM_BEGINNING: {
        const bt_stream *begun = bt_message_stream_beginning_borrow_stream_const(message);
        stream->host = number_host(reader, begun);
        stream->has_clock =
            bt_stream_class_borrow_default_clock_class_const(bt_stream_borrow_class_const(begun));
        break;
    }
    case BT_MESSAGE_TYPE_DISCARDED_EVENTS:
        if (bt_message_discarded_events_get_count(message, &dropped) !=
            BT_PROPERTY_AVAILABILITY_AVAILABLE)
            dropped = 1;
        reader->reading.discarded += dropped;
        break;
    case BT_MESSAGE_TYPE_DISCARDED_PACKETS:
        reader->reading.discarded++;
        break;
    default:
        break;
    }
}

static bool refill(struct stream *stream)
{
    if (stream->is_damaged)
        return false;
    stream->next = 0;
    bt_message_iterator_next_status status =
        bt_message_iterator_next(stream->iterator, &stream->messages, &stream->count);
    /* Version 2.0 gives the messages before a fault as a success, and aborts later on its error. */
    stream->is_damaged = status < 0 || clt_babeltrace_has_failed();
    if (stream->is_damaged) {
        char *cause = clt_babeltrace_failure();
        /* A mended stream has been named, and is expected to end in the middle of an event. */
        if (!stream->source->trace->mended && !clt_replay.is_rehearsal)
            clt_print_error("replay: a stream of '%s' is damaged, and is read up to there: %s",
                            stream->source->trace->path, cause);
        free(cause);
    }
    return status == BT_MESSAGE_ITERATOR_NEXT_STATUS_OK;
}

/* Moves to the stream's next event. False at its end. */
static bool advance(struct reader *reader, struct stream *stream)
{
    while (stream->next < stream->count || refill(stream)) {
        const bt_message *message = stream->messages[stream->next];
        if (bt_message_get_type(message) == BT_MESSAGE_TYPE_EVENT) {
            /* The clock counts the nanoseconds of CLOCK_MONOTONIC. */
            if (stream->has_clock)
                stream->time = bt_clock_snapshot_get_value(
                    bt_message_event_borrow_default_clock_snapshot_const(message));
            return true;
        }
        take_note(reader, stream, message);
        bt_message_put_ref(message);
        stream->next++;
    }
    return false;
}

static void leave_source(struct clt_source *source)
{
    if (--source->open_streams == 0)
        clt_source_close(source);
}

static void sink_top(struct reader *reader)
{
    struct stream **heap = reader->heap;
    struct stream *top = heap[0];
    size_t place = 0;
    for (size_t child = 1; child < reader->count; child = 2 * place + 1) {
        child += child + 1 < reader->count && heap[child + 1]->time < heap[child]->time;
        if (top->time <= heap[child]->time)
            break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = top;
}

static void push(struct reader *reader, struct stream *stream)
{
    size_t place = reader->count++;
    reader->heap = clt_xcheck(reallocarray(reader->heap, reader->count, sizeof *reader->heap));
    for (; place > 0 && stream->time < reader->heap[(place - 1) / 2]->time; place = (place - 1) / 2)
        reader->heap[place] = reader->heap[(place - 1) / 2];
    reader->heap[place] = stream;
}

static void say_why_left_out(const struct clt_trace *trace, const char *cause)
{
    if (trace->is_ctf_2 && !clt_babeltrace_knows_ctf_2())
        clt_print_error("replay: '%s' is left out, since it is in CTF 2, which babeltrace2 %u.%u "
                        "cannot read; install babeltrace2 2.1 or later, or record with "
                        "--trace",
                        trace->path, bt_version_get_major(), bt_version_get_minor());
    else
        clt_print_error("replay: '%s' is left out, since it is damaged or no CTF trace: %s",
                        trace->path, cause);
}

static void open_trace(struct reader *reader, const struct clt_trace *trace)
{
    struct clt_source *source = clt_source_open(trace);
    if (!source) {
        char *cause = clt_babeltrace_failure();
        if (!clt_replay.is_rehearsal)
            say_why_left_out(trace, cause);
        free(cause);
        reader->reading.unreadable++;
        return;
    }
    source->open_streams = 1;
    for (size_t i = 0; i < source->iterator_count; i++) {
        struct stream *stream = clt_xcalloc(1, sizeof *stream);
        stream->source = source;
        stream->iterator = source->iterators[i];
        if (advance(reader, stream)) {
            source->open_streams++;
            push(reader, stream);
        } else {
            free(stream);
        }
    }
    leave_source(source);
}

static void replay_earliest(struct reader *reader)
{
    struct stream *stream = reader->heap[0];
    const bt_message *message = stream->messages[stream->next++];
    clt_fields_dispatch(&stream->source->plans, bt_message_event_borrow_event_const(message),
                        stream->time, stream->host);
    bt_message_put_ref(message);
    reader->reading.events++;
    if (!advance(reader, stream)) {
        reader->heap[0] = reader->heap[--reader->count];
        leave_source(stream->source);
        free(stream);
    }
    if (reader->count > 1)
        sink_top(reader);
}

struct clt_reading clt_traces_read(const struct clt_trace_list *list)
{
    struct reader reader = {0};
    size_t opened = 0;
    while (opened < list->count || reader.count > 0) {
        if (opened < list->count &&
            (reader.count == 0 || list->traces[opened].begin <= reader.heap[0]->time))
            open_trace(&reader, &list->traces[opened++]);
        else
            replay_earliest(&reader);
    }
    clt_traced_end_all();
    clt_table_clear(&reader.hosts);
    free(reader.heap);
    return reader.reading;
}
