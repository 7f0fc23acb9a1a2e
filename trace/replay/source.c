/*
 * Builds the graph of one trace. Its sink only holds iterators, which the reader pulls itself:
 * behind babeltrace2's muxer, one damaged stream would end them all.
 */
#include "trace/replay/source.h"

#include <stdlib.h>

#include "report/support/xalloc.h"

static const bt_plugin *plugin;
static const bt_component_class_source *reader_class;
static bt_component_class_sink *sink_class;

static bt_component_class_initialize_method_status
add_ports(bt_self_component_sink *sink, bt_self_component_sink_configuration *configuration,
          const bt_value *parameters, void *data)
{
    (void)configuration;
    (void)parameters;
    struct clt_source *source = data;
    bt_self_component_set_data(bt_self_component_sink_as_self_component(sink), source);
    for (size_t i = 0; i < source->iterator_count; i++) {
        char name[32];
        snprintf(name, sizeof name, "in%zu", i);
        if (bt_self_component_sink_add_input_port(sink, name, NULL, NULL) < 0)
            return BT_COMPONENT_CLASS_INITIALIZE_METHOD_STATUS_ERROR;
    }
    return BT_COMPONENT_CLASS_INITIALIZE_METHOD_STATUS_OK;
}

static bt_component_class_sink_consume_method_status make_iterators(bt_self_component_sink *sink)
{
    struct clt_source *source =
        bt_self_component_get_data(bt_self_component_sink_as_self_component(sink));
    for (size_t i = 0; i < source->iterator_count; i++) {
        bt_self_component_port_input *port =
            bt_self_component_sink_borrow_input_port_by_index(sink, i);
        if (bt_message_iterator_create_from_sink_component(sink, port, &source->iterators[i]) < 0)
            return BT_COMPONENT_CLASS_SINK_CONSUME_METHOD_STATUS_ERROR;
    }
    return BT_COMPONENT_CLASS_SINK_CONSUME_METHOD_STATUS_OK;
}

bool clt_sources_prepare(void)
{
    plugin = clt_babeltrace_load_ctf();
    if (!plugin)
        return false;
    reader_class = bt_plugin_borrow_source_component_class_by_name_const(plugin, "fs");
    sink_class = clt_xcheck(bt_component_class_sink_create("cltrack", make_iterators));
    bt_component_class_sink_set_initialize_method(sink_class, add_ports);
    return true;
}

void clt_sources_finish(void)
{
    BT_COMPONENT_CLASS_SINK_PUT_REF_AND_RESET(sink_class);
    BT_PLUGIN_PUT_REF_AND_RESET(plugin);
    reader_class = NULL;
}

static const bt_component_source *add_reader(bt_graph *graph, const char *path)
{
    bt_value *parameters = clt_xcheck(bt_value_map_create());
    bt_value *inputs = NULL;
    const bt_component_source *reader = NULL;
    if (bt_value_map_insert_empty_array_entry(parameters, "inputs", &inputs) < 0 ||
        bt_value_array_append_string_element(inputs, path) < 0 ||
        bt_graph_add_source_component(graph, reader_class, "reader", parameters,
                                      BT_LOGGING_LEVEL_NONE, &reader) < 0)
        reader = NULL;
    bt_value_put_ref(parameters);
    return reader;
}

static bool connect_sink(struct clt_source *source, const bt_component_source *reader)
{
    source->iterator_count = bt_component_source_get_output_port_count(reader);
    source->iterators = clt_xcalloc(source->iterator_count + 1, sizeof *source->iterators);
    const bt_component_sink *sink;
    if (bt_graph_add_sink_component_with_initialize_method_data(
            source->graph, sink_class, "sink", NULL, source, BT_LOGGING_LEVEL_NONE, &sink) < 0)
        return false;
    for (size_t i = 0; i < source->iterator_count; i++)
        if (bt_graph_connect_ports(
                source->graph, bt_component_source_borrow_output_port_by_index_const(reader, i),
                bt_component_sink_borrow_input_port_by_index_const(sink, i), NULL) < 0)
            return false;
    return bt_graph_run_once(source->graph) >= 0;
}

struct clt_source *clt_source_open(const struct clt_trace *trace)
{
    struct clt_source *source = clt_xcalloc(1, sizeof *source);
    source->trace = trace;
    source->graph = clt_xcheck(bt_graph_create(clt_babeltrace_knows_ctf_2() ? 1 : 0));
    const bt_component_source *reader =
        add_reader(source->graph, trace->mended ? trace->mended : trace->path);
    if (reader && connect_sink(source, reader))
        return source;
    clt_source_close(source);
    return NULL;
}

void clt_source_close(struct clt_source *source)
{
    clt_table_clear(&source->plans);
    for (size_t i = 0; i < source->iterator_count; i++)
        bt_message_iterator_put_ref(source->iterators[i]);
    bt_graph_put_ref(source->graph);
    free(source->iterators);
    free(source);
}
