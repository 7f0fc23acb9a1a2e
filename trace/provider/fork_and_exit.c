/* Keeps LTTng-UST working where it would stop by itself: in a forked child, and late in exit. */
#include <dlfcn.h>
#include <link.h>
#include <lttng/ust-fork.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "trace/provider/provider.h"

#define LTTNG_LIBRARY_PREFIX "liblttng-ust"

/* --- Fork --- */

static bool tells_lttng;
static sigset_t signals; /* guarded by the lock of the sites */

static void before_fork(void)
{
    clt_trace_sites_lock();
    if (tells_lttng)
        lttng_ust_before_fork(&signals);
}

static void after_fork_in_parent(void)
{
    if (tells_lttng)
        lttng_ust_after_fork_parent(&signals);
    clt_trace_sites_unlock();
}

static void after_fork_in_child(void)
{
    if (tells_lttng)
        lttng_ust_after_fork_child(&signals);
    clt_trace_write_lock_after_fork();
    clt_trace_sites_forget();
    clt_trace_sites_unlock();
}

bool clt_trace_follow_forks(void)
{
    /* LTTng's own wrapper of fork does the same, and doing it twice would deadlock. */
    tells_lttng = !dlopen(LTTNG_LIBRARY_PREFIX "-fork.so.1", RTLD_LAZY | RTLD_NOLOAD);
    return pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child) == 0;
}

/* --- Exit --- */

/* The dynamic linker reads this entry at exit. Where it is in read-only memory, it stays so. */
static void clear_entry(ElfW(Dyn) * entry, bool read_only)
{
    uintptr_t page_size = (uintptr_t)sysconf(_SC_PAGESIZE);
    void *page = (void *)((uintptr_t)&entry->d_un & ~(page_size - 1));
    if (read_only && mprotect(page, page_size, PROT_READ | PROT_WRITE) != 0)
        return;
    entry->d_un.d_val = 0;
    if (read_only)
        mprotect(page, page_size, PROT_READ);
}

static int skip_destructors(struct dl_phdr_info *module, size_t size, void *provider)
{
    (void)size;
    ElfW(Dyn) *entry = NULL;
    uintptr_t protected_start = 0;
    uintptr_t protected_end = 0;
    for (const ElfW(Phdr) *segment = module->dlpi_phdr;
         segment < module->dlpi_phdr + module->dlpi_phnum; segment++) {
        uintptr_t start = module->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_DYNAMIC && segment->p_flags & PF_W)
            entry = (ElfW(Dyn) *)start;
        if (segment->p_type == PT_GNU_RELRO) {
            protected_start = start;
            protected_end = (start + segment->p_memsz) & ~((uintptr_t)sysconf(_SC_PAGESIZE) - 1);
        }
    }
    const char *name = basename(module->dlpi_name);
    if (entry != provider && strncmp(name, LTTNG_LIBRARY_PREFIX, strlen(LTTNG_LIBRARY_PREFIX)) != 0)
        return 0;
    for (; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_FINI_ARRAYSZ)
            clear_entry(entry,
                        (uintptr_t)entry >= protected_start && (uintptr_t)entry < protected_end);
    return 0;
}

/*
 * Programs release objects in destructors that run after LTTng's own, and leaks are known only
 * after all of those. LTTng has no switch for its destructors, so they are struck out. It then sees
 * the end as it sees _exit: the session daemon notices, and flushes the buffers.
 */
void clt_trace_outlive_destructors(void)
{
    dl_iterate_phdr(skip_destructors, _DYNAMIC);
}
