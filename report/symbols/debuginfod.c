/* Loads libdebuginfod on demand: it brings curl and TLS, which would slow the start of every run.
 */
#include "report/symbols/debuginfod.h"

#include <dlfcn.h>
#include <stdlib.h>

static void *client;
static int (*find_debuginfo)(void *client, const uint8_t *build_id, int length, char **path);

const char *clt_debuginfod_enable(void)
{
    const char *servers = getenv("DEBUGINFOD_URLS");
    if (!servers || !*servers)
        return "DEBUGINFOD_URLS names no server; set it to your distribution's";
    void *library = dlopen("libdebuginfod.so.1", RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        return "libdebuginfod.so.1 cannot be loaded; install it (libdebuginfod1)";
    void *(*begin)(void) = (void *(*)(void))dlsym(library, "debuginfod_begin");
    find_debuginfo = (__typeof__(find_debuginfo))dlsym(library, "debuginfod_find_debuginfo");
    if (!client && begin && find_debuginfo)
        client = begin();
    return client ? NULL : "libdebuginfod.so.1 did not start";
}

int clt_debuginfod_open(const uint8_t *build_id, size_t length, char **path)
{
    int descriptor = client && length ? find_debuginfo(client, build_id, (int)length, path) : -1;
    return descriptor < 0 ? -1 : descriptor;
}
