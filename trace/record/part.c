/* Writes a part through a babeltrace2 graph: a source that holds our messages, and sink.ctf.fs. */
#include "trace/record/part.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/clock.h"
#include "report/support/xalloc.h"
#include "trace/record/fields.h"

#define QUEUE_MAX 15 /* as many as babeltrace2 takes at once */

struct clt_part {
    bt_graph *graph;
    bt_self_message_iterator *iterator;
    bt_stream *stream;
    bt_packet *packet; /* NULL between packets */
    uint64_t latest;
    const bt_message *queue[QUEUE_MAX];
    size_t queued;
    char *failure;
    struct clt_part *next_failed;
    const bt_event_class *classes[CLT_TRACE_EVENT_COUNT];
};

/* Graphs share these classes, whose reference counts are not atomic. */
static pthread_mutex_t classes_lock = PTHREAD_MUTEX_INITIALIZER;
static bt_component_class_source *source_class;
static const bt_component_class_sink *sink_class;
/* After a failed write the sink cannot be destroyed: it would unmap its packet twice, or abort. */
static struct clt_part *failed;

static uint64_t boot_time; /* in nanoseconds since 1970 */
static char host[HOST_NAME_MAX + 1];

/* --- The source --- */

static bt_stream *make_stream(bt_self_component *component)
{
    bt_clock_class *clock = clt_xcheck(bt_clock_class_create(component));
    bt_clock_class_set_name(clock, "monotonic");
    bt_clock_class_set_offset(clock, (int64_t)(boot_time / 1000000000), boot_time % 1000000000);
    bt_trace_class *trace_class = clt_xcheck(bt_trace_class_create(component));
    bt_stream_class *stream_class = clt_xcheck(bt_stream_class_create(trace_class));
    bt_stream_class_set_default_clock_class(stream_class, clock);
    bt_stream_class_set_supports_packets(stream_class, BT_TRUE, BT_TRUE, BT_TRUE);
    bt_trace *trace = clt_xcheck(bt_trace_create(trace_class));
    bt_trace_set_environment_entry_string(trace, "hostname", host);
    bt_stream *stream = clt_xcheck(bt_stream_create(stream_class, trace));
    bt_trace_put_ref(trace);
    bt_stream_class_put_ref(stream_class);
    bt_trace_class_put_ref(trace_class);
    bt_clock_class_put_ref(clock);
    return stream;
}

static bt_component_class_initialize_method_status
start_source(bt_self_component_source *source, bt_self_component_source_configuration *unused,
             const bt_value *parameters, void *part)
{
    (void)unused;
    (void)parameters;
    bt_self_component_set_data(bt_self_component_source_as_self_component(source), part);
    return bt_self_component_source_add_output_port(source, "out", NULL, NULL) < 0
               ? BT_COMPONENT_CLASS_INITIALIZE_METHOD_STATUS_ERROR
               : BT_COMPONENT_CLASS_INITIALIZE_METHOD_STATUS_OK;
}

static bt_message_iterator_class_initialize_method_status
start_iterator(bt_self_message_iterator *iterator, bt_self_message_iterator_configuration *unused,
               bt_self_component_port_output *port)
{
    (void)unused;
    (void)port;
    bt_self_component *component = bt_self_message_iterator_borrow_component(iterator);
    struct clt_part *part = bt_self_component_get_data(component);
    bt_self_message_iterator_set_data(iterator, part);
    part->iterator = iterator;
    part->stream = make_stream(component);
    return BT_MESSAGE_ITERATOR_CLASS_INITIALIZE_METHOD_STATUS_OK;
}

static bt_message_iterator_class_next_method_status hand_over(bt_self_message_iterator *iterator,
                                                              bt_message_array_const messages,
                                                              uint64_t capacity, uint64_t *count)
{
    struct clt_part *part = bt_self_message_iterator_get_data(iterator);
    *count = part->queued < capacity ? part->queued : capacity;
    part->queued -= *count;
    memcpy(messages, part->queue, *count * sizeof(const bt_message *));
    memmove(part->queue, part->queue + *count, part->queued * sizeof(const bt_message *));
    return *count ? BT_MESSAGE_ITERATOR_CLASS_NEXT_METHOD_STATUS_OK
                  : BT_MESSAGE_ITERATOR_CLASS_NEXT_METHOD_STATUS_AGAIN;
}

bool clt_parts_prepare(void)
{
    static const bt_plugin *plugin;
    plugin = clt_babeltrace_load_ctf();
    if (!plugin)
        return false;
    sink_class = bt_plugin_borrow_sink_component_class_by_name_const(plugin, "fs");
    bt_message_iterator_class *iterator = clt_xcheck(bt_message_iterator_class_create(hand_over));
    bt_message_iterator_class_set_initialize_method(iterator, start_iterator);
    source_class = clt_xcheck(bt_component_class_source_create("cltrack", iterator));
    bt_component_class_source_set_initialize_method(source_class, start_source);
    bt_message_iterator_class_put_ref(iterator);

    struct timespec date;
    clock_gettime(CLOCK_REALTIME, &date);
    boot_time = (uint64_t)date.tv_sec * 1000000000 + (uint64_t)date.tv_nsec - clt_now_nanoseconds();
    gethostname(host, sizeof host - 1);
    return true;
}

/* --- The graph --- */

static bool build_graph(struct clt_part *part, const char *path)
{
    const bt_component_source *source;
    const bt_component_sink *sink;
    bt_value *parameters = clt_xcheck(bt_value_map_create());
    part->graph = clt_xcheck(bt_graph_create(0));
    bool is_built =
        bt_value_map_insert_string_entry(parameters, "path", path) >= 0 &&
        bt_value_map_insert_bool_entry(parameters, "assume-single-trace", BT_TRUE) >= 0 &&
        bt_value_map_insert_bool_entry(parameters, "quiet", BT_TRUE) >= 0 &&
        /* Every babeltrace2 reads CTF 1.8. One that knows no other refuses this parameter. */
        (!clt_babeltrace_knows_ctf_2() ||
         bt_value_map_insert_string_entry(parameters, "ctf-version", "1") >= 0) &&
        bt_graph_add_source_component_with_initialize_method_data(
            part->graph, source_class, "source", NULL, part, BT_LOGGING_LEVEL_NONE, &source) >= 0 &&
        bt_graph_add_sink_component(part->graph, sink_class, "sink", parameters,
                                    BT_LOGGING_LEVEL_NONE, &sink) >= 0 &&
        bt_graph_connect_ports(
            part->graph, bt_component_source_borrow_output_port_by_index_const(source, 0),
            bt_component_sink_borrow_input_port_by_index_const(sink, 0), NULL) >= 0 &&
        bt_graph_run_once(part->graph) >= 0;
    bt_value_put_ref(parameters);
    return is_built;
}

static void write_queue(struct clt_part *part)
{
    while (part->queued && !part->failure)
        if (bt_graph_run_once(part->graph) < 0)
            part->failure = clt_babeltrace_failure();
}

static void enqueue(struct clt_part *part, bt_message *message)
{
    part->queue[part->queued++] = clt_xcheck(message);
    if (part->queued == QUEUE_MAX)
        write_queue(part);
}

struct clt_part *clt_part_open(const char *path)
{
    struct clt_part *part = clt_xcalloc(1, sizeof *part);
    pthread_mutex_lock(&classes_lock);
    if (build_graph(part, path))
        enqueue(part, bt_message_stream_beginning_create(part->iterator, part->stream));
    else
        part->failure = clt_babeltrace_failure();
    pthread_mutex_unlock(&classes_lock);
    return part;
}

bool clt_part_add(struct clt_part *part, enum clt_trace_event_id event, uint64_t time,
                  const void *payload)
{
    if (!part->packet && !part->failure) {
        part->packet = clt_xcheck(bt_packet_create(part->stream));
        enqueue(part, bt_message_packet_beginning_create_with_default_clock_snapshot(
                          part->iterator, part->packet, time));
    }
    if (part->failure)
        return false;
    if (!part->classes[event])
        part->classes[event] =
            clt_fields_declare(bt_stream_borrow_class(part->stream), &clt_trace_events[event]);
    bt_message *message = clt_xcheck(bt_message_event_create_with_packet_and_default_clock_snapshot(
        part->iterator, part->classes[event], part->packet, time));
    clt_fields_fill(bt_message_event_borrow_event(message), &clt_trace_events[event], payload);
    part->latest = time;
    enqueue(part, message);
    return !part->failure;
}

void clt_part_flush(struct clt_part *part)
{
    if (!part->packet || part->failure)
        return;
    enqueue(part, bt_message_packet_end_create_with_default_clock_snapshot(
                      part->iterator, part->packet, part->latest));
    BT_PACKET_PUT_REF_AND_RESET(part->packet);
}

char *clt_part_close(struct clt_part *part)
{
    clt_part_flush(part);
    if (!part->failure)
        enqueue(part, bt_message_stream_end_create(part->iterator, part->stream));
    write_queue(part);

    char *failure = part->failure;
    pthread_mutex_lock(&classes_lock);
    if (failure) {
        part->next_failed = failed;
        failed = part;
    } else {
        bt_stream_put_ref(part->stream);
        bt_graph_put_ref(part->graph);
        free(part);
    }
    pthread_mutex_unlock(&classes_lock);
    return failure;
}
