/*
 * A plug-in that logs every OpenCL call, the same from a run and from its trace:
 *
 *     cltrack --observer=./call_logger.so ./app
 *     cltrack replay --observer=./call_logger.so trace
 */
#include <cltrack/observers.h>
#include <stdio.h>

static void log_call(const clt_call_event *call, void *user)
{
    (void)user;
    char text[CLT_CALL_TEXT_SIZE];
    fprintf(stderr, "call %u/%u %s %s\n", clt_origin_process(), clt_origin_thread(),
            call->is_exit ? "<" : ">", clt_call_format(call, text, sizeof text));
}

/* An observer of one function gets its arguments with their own types. */
static void log_launch(const clt_clEnqueueNDRangeKernel_event *launch, void *user)
{
    (void)user;
    size_t items = 1;
    for (size_t i = 0; i < clt_call_length(&launch->call, &launch->global_work_size); i++)
        items *= launch->global_work_size[i];
    clt_object_info kernel = {.size = sizeof kernel};
    clt_lookup(launch->kernel, &kernel);
    fprintf(stderr, "call %u/%u   launches %s over %zu items\n", clt_origin_process(),
            clt_origin_thread(), kernel.label ? kernel.label : "a kernel", items);
}

int clt_plugin_init(void)
{
    bool added = clt_on_call_entry(log_call, NULL, NULL) &&
                 clt_on_call_exit(log_call, NULL, NULL) &&
                 clt_on_clEnqueueNDRangeKernel_entry(log_launch, NULL, NULL);
    return added ? 0 : 1;
}
