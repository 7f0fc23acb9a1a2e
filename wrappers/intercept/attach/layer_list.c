/* Mends and reads the list of layers in the environment. */
#include "wrappers/intercept/attach/layer_list.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

#include "core/alloc.h"
#include "core/linker_data.h"
#include "core/stack/stack.h"

#define VARIABLE "OPENCL_LAYERS"

struct clt_layer_list clt_layer_list_measure(void)
{
    char *text = getenv(VARIABLE);
    return (struct clt_layer_list){text, text ? strlen(text) : 0};
}

static void rejoin(char *list, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (!clt_load(list[i]))
            clt_store(list[i], ':');
}

void clt_layer_list_restore(struct clt_layer_list list)
{
    if (list.text && getenv(VARIABLE) == list.text)
        rejoin(list.text, list.length);
}

/*
 * The kernel lays out the arguments, the variables and the program's path one after another. So
 * within that block, text without a '=' that follows the list is a piece of it.
 */
void clt_layer_list_repair(void)
{
    char *list = getenv(VARIABLE);
    const char *block_end = (const char *)getauxval(AT_EXECFN);
    const char *block_start = (const char *)getauxval(AT_RANDOM);
    if (!list || (uintptr_t)list < (uintptr_t)block_start ||
        (uintptr_t)list >= (uintptr_t)block_end)
        return;
    const char *end = list + strlen(list);
    while (end + 1 < block_end && !strchr(end + 1, '='))
        end += 1 + strlen(end + 1);
    rejoin(list, (size_t)(end - list));
}

void clt_layer_list_hide_frames(void)
{
    const char *list = getenv(VARIABLE);
    char *paths = list && strchr(list, ':') ? clt_strdup(list) : NULL;
    for (char *rest = paths; rest;) {
        const char *path = strsep(&rest, ":");
        void *layer = *path ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
        const void *entry = layer ? dlsym(layer, "clGetLayerInfo") : NULL;
        if (entry)
            clt_stack_skip_module(entry);
        if (layer)
            dlclose(layer);
    }
    clt_free(paths);
}

void clt_layer_hide_loader(const void *address)
{
    /* A loader may be linked into a program or a library whose frames matter. */
    Dl_info info;
    clt_linker_data_begin();
    if (dladdr(address, &info) && info.dli_fname && strstr(basename(info.dli_fname), "libOpenCL"))
        clt_stack_skip_module(address);
    clt_linker_data_end();
}
