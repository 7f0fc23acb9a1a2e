/*
 * A plug-in that prints each event, with what the registry says of it if NARRATOR is "details".
 * NARRATOR may also be "fails", "slow", "stuck", "calls" or "meddles".
 */
#include <cltrack/observers.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_mode(const char *mode)
{
    const char *given = getenv("NARRATOR");
    return given && strcmp(given, mode) == 0;
}

static void print_details(const clt_object_event *event)
{
    clt_object_info info = {.size = sizeof info};
    clt_stack_frame frame = {0};
    clt_state state = clt_lookup(event->handle, &info);
    size_t depth = clt_site_frames(event->site, &frame, 1);
    dprintf(STDOUT_FILENO,
            "  %u/%u %p of %p, %zu bytes, %u references, by %s at %zu frames from %#zx\n"
            "  %s, name '%s', %zu children, %zu held, %llu bytes live\n",
            clt_origin_process(), clt_origin_thread(), event->handle, event->parent, event->bytes,
            event->references, clt_site_function(event->site), depth, (size_t)frame.address,
            state == CLT_STATE_HELD ? "held" : "not held", info.name,
            clt_each_child(event->handle, NULL, NULL),
            clt_each_held_since(CLT_MARK_START, NULL, NULL),
            (unsigned long long)clt_usage_of_memory().live_bytes);
}

static void on_object(const clt_object_event *event, void *word)
{
    dprintf(STDOUT_FILENO, "%s %s\n", (const char *)word, clt_kind_name(event->kind));
    if (is_mode("details"))
        print_details(event);
}

static void on_finding(const clt_finding_event *event, void *user)
{
    (void)user;
    dprintf(STDOUT_FILENO, "finding %s %s\n", clt_finding_name(event->id),
            clt_kind_name(event->kind));
}

static void on_process(const clt_process_event *event, void *word)
{
    dprintf(STDOUT_FILENO, "%s%s\n", (const char *)word, event->abrupt ? ", abrupt" : "");
}

/* Names each buffer, and leaks a sampler beside it. */
static void meddle(const clt_object_event *event, void *user)
{
    (void)user;
    cl_int error;
    clt_set_name(event->handle, "meddled with");
    clCreateSamplerWithProperties(event->parent, NULL, &error);
    dprintf(STDOUT_FILENO, "sampler: %s\n", clt_error_name(error));
}

int clt_plugin_init(void)
{
    cl_uint platforms;
    if (is_mode("fails"))
        return 5;
    if (is_mode("slow"))
        usleep(100000);
    /* Until another thread has given up waiting, and found a device. */
    while (is_mode("stuck") && clt_each_object(CLT_KIND_BIT(CLT_DEVICE), NULL, NULL) == 0)
        usleep(10000);
    if (is_mode("calls") && clGetPlatformIDs(0, NULL, &platforms) == CL_SUCCESS)
        dprintf(STDOUT_FILENO, "%u platforms\n", platforms);
    if (is_mode("meddles"))
        clt_on_created(meddle, NULL, &(clt_observer_options){.kinds = CLT_KIND_BIT(CLT_BUFFER)});
    clt_on_process_start(on_process, "start", NULL);
    clt_on_process_end(on_process, "end", NULL);
    clt_on_created(on_object, "created", NULL);
    clt_on_retained(on_object, "retained", NULL);
    clt_on_released(on_object, "released", NULL);
    clt_on_destroyed(on_object, "destroyed", NULL);
    clt_on_finding(on_finding, NULL, NULL);
    return 0;
}
