/* Loads a plug-in so that it finds the clt_ functions, and starts it. */
#include "observers/plugins/plugin.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "core/log.h"

/* RTLD_DEFAULT would not do: from here it also searches the scope that this library is in. */
static bool api_is_global(void)
{
    void *program = dlopen(NULL, RTLD_LAZY);
    bool found = program && dlsym(program, "clt_observer_remove");
    if (program)
        dlclose(program);
    return found;
}

static void *open_plugin(const char *path)
{
    Dl_info self;
    if (api_is_global() || !dladdr((const void *)open_plugin, &self))
        return dlopen(path, RTLD_NOW | RTLD_LOCAL);
    return clt_dlopen_beside(path, self.dli_fname);
}

bool clt_plugin_load(const char *path)
{
    if (access(path, R_OK) != 0) {
        clt_log("cannot read the observer %s: %s; give the path of a plug-in", path,
                strerror(errno));
        return false;
    }
    void *plugin = open_plugin(path);
    if (!plugin) {
        clt_log("cannot load the observer %s: %s; it must be a shared library for this version of "
                "cltrack",
                path, dlerror());
        return false;
    }
    int (*init)(void) = (int (*)(void))dlsym(plugin, "clt_plugin_init");
    if (!init) {
        clt_log("the observer %s does not export clt_plugin_init; define "
                "\"int clt_plugin_init(void)\" in it, after including <cltrack/observers.h>",
                path);
        return false;
    }
    int status = init();
    if (status != 0)
        clt_log("the observer %s did not start: its clt_plugin_init returned %d, not 0", path,
                status);
    return status == 0;
}
