/* Loads the trace provider and the user's plug-ins into a tracked process. */
#include "observers/plugins/startup.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "config.h"
#include "core/log.h"
#include "core/options/options.h"
#include "observers/plugins/plugin.h"
#include "observers/plugins/recorder_memory.h"

#define PATIENCE_MILLISECONDS 5000

static pid_t loader; /* the thread that loads them */
static bool loaded;

static void load_trace_provider(void)
{
    if (!clt_recorder_is_named()) {
        clt_log("nothing is recorded in %s: trace= needs the command, which runs the "
                "recorder; use cltrack --trace=FOLDER PROGRAM",
                clt_options.trace);
        return;
    }
    Dl_info self;
    char *library = dladdr((const void *)load_trace_provider, &self)
                        ? realpath(self.dli_fname, NULL) /* past the stand-in's link */
                        : NULL;
    if (!library) {
        clt_log("nothing is recorded in %s: the library's folder is gone", clt_options.trace);
        return;
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s/%s/%s", (int)(strrchr(library, '/') - library), library,
             CLT_MODULE_FOLDER, CLT_TRACE_PROVIDER_FILE);
    free(library);
    clt_plugin_load(path);
}

void clt_load_plugins(void)
{
    pid_t nobody = 0;
    if (!clt_cas(loader, &nobody, gettid()))
        return;
    /* The provider comes first, so that it records what the others do as they start. */
    if (clt_options.trace)
        load_trace_provider();
    for (size_t i = 0; i < clt_options.observer_count; i++)
        clt_plugin_load(clt_options.observers[i]);
    clt_store_release(loaded, true);
}

/* The wait has an end: this thread may hold the dynamic linker's lock, which the loader needs. */
bool clt_await_plugins(void)
{
    if ((!clt_options.trace && clt_options.observer_count == 0) || clt_load(loader) == gettid())
        return true;
    for (unsigned waited = 0; !clt_load_acquire(loaded); waited++) {
        if (waited == PATIENCE_MILLISECONDS)
            return clt_exchange(loaded, true);
        usleep(1000);
    }
    return true;
}
