/*
 * A plug-in that shows a program's device memory as it changes:
 *
 *     cltrack --observer=./memory_meter.so ./app
 */
#include <cltrack/observers.h>
#include <stdio.h>

#define KIBIBYTE 1024.0
#define BAR "########################################"
#define BAR_WIDTH ((int)sizeof BAR - 1)

static void show(const clt_object_event *event, void *sign)
{
    /* An image over a buffer has a size, but no memory of its own. */
    if (!event->owns_memory)
        return;
    clt_usage memory = clt_usage_of_memory();
    double share = memory.peak_bytes ? (double)memory.live_bytes / (double)memory.peak_bytes : 0;
    fprintf(stderr, "memory [%-*.*s] %12.1f KiB  %s%.1f KiB %s\n", BAR_WIDTH,
            (int)(share * BAR_WIDTH), BAR, (double)memory.live_bytes / KIBIBYTE, (const char *)sign,
            (double)event->bytes / KIBIBYTE, clt_kind_name(event->kind));
}

static void summarize(const clt_process_event *event, void *user)
{
    (void)user;
    clt_usage memory = clt_usage_of_memory();
    fprintf(stderr, "memory of %s: peak %.1f KiB, %.1f KiB at the end\n", event->program,
            (double)memory.peak_bytes / KIBIBYTE, (double)memory.live_bytes / KIBIBYTE);
}

int clt_plugin_init(void)
{
    const clt_observer_options memory = {
        .size = sizeof memory,
        .kinds = CLT_KIND_BIT(CLT_BUFFER) | CLT_KIND_BIT(CLT_IMAGE) | CLT_KIND_BIT(CLT_PIPE) |
                 CLT_KIND_BIT(CLT_SVM) | CLT_KIND_BIT(CLT_USM),
    };
    bool added = clt_on_created(show, "+", &memory) && clt_on_destroyed(show, "-", &memory) &&
                 clt_on_process_end(summarize, NULL, NULL);
    return added ? 0 : 1;
}
