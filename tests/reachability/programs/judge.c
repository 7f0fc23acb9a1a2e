/* A plug-in that remembers every handle, and prints whether each leak is an error. */
#include <cltrack/observers.h>
#include <stdio.h>
#include <unistd.h>

static void remember(const clt_object_event *event, void *user)
{
    __attribute__((used)) static const void *handles[256];
    static size_t count;
    (void)user;
    handles[count++ % 256] = event->handle;
}

static void print(const clt_finding_event *event, void *user)
{
    (void)user;
    dprintf(STDOUT_FILENO, "%s of %zu\n", event->is_error ? "error" : "note", event->bytes);
}

int clt_plugin_init(void)
{
    return !clt_on_created(remember, NULL, NULL) || !clt_on_finding(print, NULL, NULL);
}
