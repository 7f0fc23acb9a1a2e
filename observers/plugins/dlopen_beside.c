/*
 * Lends one library's symbols to one plug-in.
 *
 * As a layer, or as a loader's stand-in, this library is loaded RTLD_LOCAL. Promoting it to
 * RTLD_GLOBAL would offer its cl* exports to all code loaded later, drivers too. But the libraries
 * that one dlopen brings in see each other. So this writes an empty shared object that needs both,
 * opens it, and closes it again once the plug-in is bound.
 */
#include <dlfcn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/alloc.h"
#include "core/carrier.h"
#include "observers/plugins/plugin.h"

/* Writing past RLIMIT_FSIZE would kill the process. */
static bool may_write(size_t size)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur >= size;
}

static int write_carrier(const char *path, const char *provider)
{
    struct clt_carrier contents = {.needed = {path, provider}};
    size_t size = clt_carrier_size(&contents);
    void *carrier = may_write(size) ? clt_alloc(size) : NULL;
    if (!carrier)
        return -1;
    clt_carrier_fill(carrier, &contents);
    int file = memfd_create("cltrack-plugin", MFD_CLOEXEC);
    if (file >= 0 && write(file, carrier, size) != (ssize_t)size) {
        close(file);
        file = -1;
    }
    clt_free(carrier);
    return file;
}

void *clt_dlopen_beside(const char *path, const char *provider)
{
    /* By number, because a debugger that opened "/proc/self/fd/N" would get its own file. */
    char process[32] = "";
    bool has_proc = readlink("/proc/self", process, sizeof process - 1) > 0;
    int file = has_proc ? write_carrier(path, provider) : -1;
    if (file < 0)
        return dlopen(path, RTLD_NOW | RTLD_LOCAL);

    char name[64];
    snprintf(name, sizeof name, "/proc/%s/fd/%d", process, file);
    void *carrier = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    void *plugin = carrier ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
    if (plugin)
        dlclose(carrier);
    close(file);
    return plugin;
}
