/* Searches for the loader in the dynamic linker's order, and passes over ourselves. */
#include "wrappers/intercept/attach/loader.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "config.h"
#include "core/atomic.h"
#include "core/linker_cache.h"
#include "core/linker_data.h"
#include "core/stack/elf_image.h"
#include "wrappers/intercept/forward_tables.h"

#define LOADER_PATTERN "libOpenCL.so*"

static bool is_ours(const char *path)
{
    char *file = realpath(path, NULL);
    bool found = file && fnmatch(CLT_LIBRARY_PATTERN, basename(file), 0) == 0;
    free(file);
    return found;
}

static void *open_library(const char *path)
{
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    if (library && (!dlsym(library, "clGetPlatformIDs") || dlsym(library, "clt_version"))) {
        dlclose(library);
        return NULL;
    }
    return library;
}

static void *open_path(const char *path)
{
    if (access(path, R_OK) != 0 || is_ours(path))
        return NULL;
    void *library = open_library(path);
    char *unaudited;
    if (!library && *path == '/' && asprintf(&unaudited, CLT_UNAUDITED_ROOT "%s", path) >= 0) {
        library = open_library(unaudited);
        free(unaudited);
    }
    return library;
}

/* --- What is loaded already --- */

struct survey {
    char *loader; /* the path of a real loader */
    char *client; /* of the first library that is linked to a loader; "" is the program */
    bool has_library_client;
    bool is_in_program; /* the program itself is linked to this library */
};

static bool needs(const struct dl_phdr_info *module, const char *pattern)
{
    const ElfW(Dyn) *dynamic = NULL;
    for (int i = 0; i < module->dlpi_phnum; i++)
        if (module->dlpi_phdr[i].p_type == PT_DYNAMIC)
            dynamic = (const ElfW(Dyn) *)(module->dlpi_addr + module->dlpi_phdr[i].p_vaddr);
    uintptr_t strings = 0;
    for (const ElfW(Dyn) *entry = dynamic; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_STRTAB)
            strings = entry->d_un.d_ptr;
    /* The dynamic linker relocates this entry only where the section is writable. */
    if (strings && strings < module->dlpi_addr)
        strings += module->dlpi_addr;
    for (const ElfW(Dyn) *entry = dynamic; strings && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_NEEDED &&
            fnmatch(pattern, (const char *)strings + entry->d_un.d_val, 0) == 0)
            return true;
    return false;
}

static int survey_module(struct dl_phdr_info *module, size_t size, void *data)
{
    (void)size;
    struct survey *survey = data;
    const char *path = module->dlpi_name;
    if (!survey->loader && fnmatch(LOADER_PATTERN, basename(path), 0) == 0 && !is_ours(path))
        survey->loader = strdup(path);
    if (!survey->client && needs(module, LOADER_PATTERN))
        survey->client = strdup(path);
    survey->has_library_client |= *path && needs(module, LOADER_PATTERN);
    survey->is_in_program |= !*path && needs(module, CLT_LIBRARY_PATTERN);
    return 0;
}

/* --- The search path --- */

/* The folders that the dynamic linker searches on behalf of a module, for free(), or NULL. */
static Dl_serinfo *search_path_of(const char *module)
{
    void *library = dlopen(module && *module ? module : NULL, RTLD_LAZY | RTLD_NOLOAD);
    Dl_serinfo sizes;
    Dl_serinfo *path = NULL;
    if (library && dlinfo(library, RTLD_DI_SERINFOSIZE, &sizes) == 0)
        path = malloc(sizes.dls_size);
    if (path) {
        path->dls_size = sizes.dls_size;
        path->dls_cnt = sizes.dls_cnt;
        if (dlinfo(library, RTLD_DI_SERINFO, path) != 0)
            path->dls_cnt = 0;
    }
    if (library)
        dlclose(library);
    return path;
}

/* The path ends with the system's folders, each once. glibc does not say where those begin. */
static unsigned first_system_folder(const Dl_serpath *folders, unsigned count)
{
    unsigned first = count;
    for (; first > 0; first--) {
        const char *folder = folders[first - 1].dls_name;
        if (fnmatch("?(/usr)/lib?(64|/*-linux-gnu)", folder, FNM_EXTMATCH) != 0)
            return first;
        for (unsigned later = first; later < count; later++)
            if (strcmp(folders[later].dls_name, folder) == 0)
                return first;
    }
    return first;
}

static void *search_folders(const Dl_serpath *folders, unsigned from, unsigned to, const char *name)
{
    void *loader = NULL;
    for (unsigned i = from; !loader && i < to; i++) {
        char *path = NULL;
        if (asprintf(&path, "%s/%s", folders[i].dls_name, name) < 0)
            return NULL;
        loader = open_path(path);
        free(path);
    }
    return loader;
}

static void *search(const Dl_serinfo *path, const char *name)
{
    if (!path)
        return clt_linker_cache_search(name, open_path);
    const Dl_serpath *folders = path->dls_serpath;
    unsigned count = path->dls_cnt;
    unsigned system = first_system_folder(folders, count);
    void *loader = search_folders(folders, 0, system, name);
    if (!loader)
        loader = clt_linker_cache_search(name, open_path);
    return loader ? loader : search_folders(folders, system, count, name);
}

/* The loader that only this library has opened, which the program cannot call by itself. */
static void *own_loader;

static struct survey survey_modules(void)
{
    struct survey survey = {0};
    clt_linker_data_begin();
    clt_elf_image_each(survey_module, &survey);
    clt_linker_data_end();
    return survey;
}

void *clt_loader_open_programs(void)
{
    struct survey survey = survey_modules();
    void *loader = survey.loader ? dlopen(survey.loader, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (loader && loader == clt_load(own_loader)) {
        dlclose(loader);
        loader = NULL;
    }
    free(survey.loader);
    free(survey.client);
    return loader;
}

/* What a lookup through the loaded library `name`, or else the program, gives for `symbol`. */
static const void *look_through(const char *name, const char *symbol)
{
    void *library = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    const void *found = library ? dlsym(library, symbol) : NULL;
    if (library)
        dlclose(library);
    dlerror();
    return found;
}

/* As under the command, whoever needs or opens the loader by its name gets this library. */
static bool stands_in(void)
{
    return look_through("libOpenCL.so.1", "clt_version") ||
           look_through("libOpenCL.so", "clt_version");
}

enum clt_link_order clt_loader_link_order(const void *real)
{
    const void *first = look_through(NULL, "clGetPlatformIDs");
    if (clt_module_of(first) == clt_module_of(&own_loader))
        return CLT_LINKED_FIRST;
    struct survey survey = survey_modules();
    bool has_other_user = survey.client || (survey.loader && !clt_load(own_loader));
    free(survey.loader);
    free(survey.client);
    /* A program's calls reach the static library in it, even if it is also linked to a loader. */
    const char *file = clt_embedding_file();
    if (first == real && file && !*file && !survey.has_library_client)
        return CLT_LINKED_FIRST;
    if (first == real)
        return survey.is_in_program ? CLT_LINKED_TOO_LATE : CLT_LINKED_AS_GUEST;
    return has_other_user && !stands_in() ? CLT_LINKED_AS_GUEST : CLT_LINKED_FIRST;
}

/* This uses the program's heap, as dlopen does: a failure here would change what the program sees.
 */
void *clt_loader_open(void)
{
    struct survey survey = survey_modules();
    void *loader = open_library(CLT_AUDITED_LOADER);
    if (!loader && survey.loader)
        loader = open_library(survey.loader);
    Dl_serinfo *path = loader ? NULL : search_path_of(survey.client);
    if (!loader)
        loader = search(path, "libOpenCL.so.1");
    if (!loader)
        loader = search(path, "libOpenCL.so");
    if (!survey.loader)
        clt_store(own_loader, loader);
    free(path);
    free(survey.loader);
    free(survey.client);
    dlerror();
    return loader;
}
