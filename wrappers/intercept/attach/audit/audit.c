/*
 * The LD_AUDIT module. It gives libcltrack.so to whoever asks for a loader, by any name or path.
 * The dynamic linker calls it with its own lock held. It binds no symbol, so calls cost nothing.
 */
#include <dlfcn.h>
#include <fnmatch.h>
#include <limits.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "config.h"
#include "wrappers/intercept/attach/loader.h"

static char library[PATH_MAX];
static char stand_in[PATH_MAX];
/* The first loader that the program named by path. */
static char named_loader[PATH_MAX];

static bool matches(const char *pattern, const char *path)
{
    return fnmatch(pattern, basename(path), 0) == 0;
}

/* Returning 0 makes the dynamic linker drop the module. */
unsigned la_version(unsigned version)
{
    Dl_info self;
    char path[PATH_MAX];
    if (!dladdr(library, &self) || !self.dli_fname)
        return 0;
    int folder_length = (int)(basename(self.dli_fname) - self.dli_fname);
    snprintf(path, sizeof path, "%.*s../" CLT_LIBRARY_FILE, folder_length, self.dli_fname);
    if (!realpath(path, library))
        return 0;
    const char *carrier = secure_getenv(CLT_STAND_IN_VARIABLE);
    if (!carrier || !realpath(carrier, stand_in))
        *stand_in = '\0';
    return version < LAV_CURRENT ? version : LAV_CURRENT;
}

/*
 * Notes a loader that is named by path. The spelling changes, because the dynamic linker will know
 * our library by the one that the program used. Returns false if the request is to be left alone.
 */
static bool remember(const char *path)
{
    char file[PATH_MAX];
    if (!realpath(path, file) || strlen(file) + 2 >= sizeof named_loader)
        return false;
    if (strcmp(file, library) == 0)
        return true;
    if (!*named_loader)
        stpcpy(stpcpy(named_loader, CLT_UNAUDITED_ROOT), file);
    /* Our symbols lead to one loader only. */
    return strcmp(named_loader + 2, file) == 0;
}

char *la_objsearch(const char *name, uintptr_t *cookie, unsigned flag)
{
    /* A cookie starts as the address of its module's link_map. */
    const struct link_map *requester = (const struct link_map *)*cookie;
    if (flag != LA_SER_ORIG)
        return (char *)name;
    if (strcmp(name, CLT_AUDITED_LOADER) == 0)
        return *named_loader ? named_loader : (char *)name;
    if (!matches("libOpenCL.so*", name) || strstr(name, CLT_UNAUDITED_ROOT "/") == name ||
        (requester && matches(CLT_LIBRARY_PATTERN, requester->l_name)))
        return (char *)name;
    if (!strchr(name, '/'))
        return *stand_in ? stand_in : library;
    return remember(name) ? library : (char *)name;
}
