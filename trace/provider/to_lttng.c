/* The back end for an LTTng session of the user's own. Its tracepoints are generated. */
#include <cltrack/registry.h>
#include <dlfcn.h>
#include <link.h>
#include <lttng/ust-fork.h>
#include <pthread.h>
#include <string.h>

#include "trace/provider/provider.h"

static __thread sigset_t signals;

static void before_fork(void)
{
    lttng_ust_before_fork(&signals);
}

static void after_fork_in_parent(void)
{
    lttng_ust_after_fork_parent(&signals);
}

static void after_fork_in_child(void)
{
    lttng_ust_after_fork_child(&signals);
}

bool clt_trace_load(void)
{
    /* LTTng's own wrapper of fork does the same, and doing it twice would deadlock. */
    return dlopen("liblttng-ust-fork.so.1", RTLD_LAZY | RTLD_NOLOAD) ||
           pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child) == 0;
}

void clt_trace_open(void)
{
}

/* Whether the names of its dynamic symbols include that of a function that releases or frees. */
static bool names_a_release(const struct link_map *module)
{
    uintptr_t names = 0;
    size_t size = 0;
    for (const ElfW(Dyn) *entry = module->l_ld; entry && entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_STRTAB)
            names = entry->d_un.d_ptr;
        if (entry->d_tag == DT_STRSZ)
            size = entry->d_un.d_val;
    }
    /* The dynamic linker relocates the entry only where it may write it. */
    const char *name = (const char *)(names < module->l_addr ? names + module->l_addr : names);
    for (const char *end = name + size; name < end; name += strlen(name) + 1)
        if (strncmp(name, "cl", 2) == 0 && (strcasestr(name, "release") || strstr(name, "Free")))
            return true;
    return false;
}

/* The destructors of the libraries that were loaded after this one may also run after it. */
static bool may_release_later(void)
{
    Dl_info info;
    struct link_map *module = NULL;
    dladdr1((const void *)may_release_later, &info, (void **)&module, RTLD_DL_LINKMAP);
    while (module && (module = module->l_next))
        if (names_a_release(module))
            return true;
    return false;
}

/*
 * LTTng stops recording in its destructors, before the process's real end. So the end is written
 * here, unless that would call leaked what is still to be released. This file is linked after the
 * tracepoints, so that this runs before their destructors.
 */
__attribute__((destructor)) static void end_early(void)
{
    if (!clt_is_replay() &&
        (!may_release_later() || !clt_each_held_since(CLT_MARK_START, NULL, NULL)))
        clt_trace_end();
}
