/* The reference here shares no code with core/: it is _Unwind_Backtrace and dladdr. */
#include "probe.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <string.h>
#include <unwind.h>

#include "core/alloc.h"
#include "core/ledger/ledger.h"
#include "core/stack/cache.h"
#include "core/stack/depot.h"
#include "core/stack/stack.h"

static unsigned depth_limit = 32;
static const struct link_map *own_module;
static const struct link_map *skipped_module;

static const struct link_map *module_at(uintptr_t address)
{
    Dl_info info;
    void *map;
    return dladdr1((void *)address, &info, &map, RTLD_DL_LINKMAP) ? map : NULL;
}

static const void *item(clt_ref ref)
{
    return ref ? clt_ledger_at(ref) : NULL;
}

struct comparison {
    struct capture *capture;
    unsigned depth;
};

static const char *compare_frame(const struct clt_ledger_site *site, unsigned index,
                                 uintptr_t address, const struct link_map *map)
{
    if (index >= site->depth)
        return "it is too short";
    const struct clt_ledger_module *module = probe_module(site, index);
    if (!module != !map || (map && module->bias != map->l_addr))
        return "a frame has the wrong module";
    if (map && map->l_name[0] == '/' && strcmp(probe_path(site, index), map->l_name) != 0)
        return "a module has the wrong path";
    if (site->frames[index].offset + (map ? map->l_addr : 0) != address)
        return "a frame has the wrong address";
    return NULL;
}

static _Unwind_Reason_Code compare_next(struct _Unwind_Context *context, void *data)
{
    struct comparison *comparison = data;
    struct capture *capture = comparison->capture;
    int was_interrupted;
    uintptr_t address = _Unwind_GetIPInfo(context, &was_interrupted);
    if (!address || comparison->depth == depth_limit)
        return _URC_END_OF_STACK;
    address += was_interrupted;
    const struct link_map *map = module_at(address - 1);
    if (map && (map == own_module || (map == skipped_module && comparison->depth == 0)))
        return _URC_NO_REASON;
    capture->mismatch = compare_frame(capture->site, comparison->depth++, address, map);
    return capture->mismatch ? _URC_END_OF_STACK : _URC_NO_REASON;
}

static __attribute__((noinline)) void capture_from(const void *frame, struct capture *capture,
                                                   unsigned function)
{
    struct clt_thread *thread = clt_thread_self();
    uint64_t misses = thread->stacks ? thread->stacks->misses : 0;
    uint64_t unwinds = thread->stacks ? thread->stacks->unwinds : 0;
    errno = EDOM;
    *capture = (struct capture){item(clt_stack_capture(thread, frame, function)), .frame = frame};
    if (errno != EDOM)
        capture->mismatch = "errno has changed";
    if (!capture->site || capture->mismatch)
        return;
    capture->was_cached = thread->stacks->misses == misses;
    capture->was_unwound = thread->stacks->unwinds != unwinds;

    struct comparison comparison = {capture, 0};
    _Unwind_Backtrace(compare_next, &comparison);
    if (!capture->mismatch && comparison.depth != capture->site->depth)
        capture->mismatch = "it is too long";
    if (capture->site->function != function)
        capture->mismatch = "it has the wrong function";
}

/* Keeps the call before it from being a tail call, and `data` in memory. */
static inline void stay(const void *data)
{
    __asm__ volatile("" : : "r"(data) : "memory");
}

void probe_capture(struct capture *capture, unsigned function)
{
    capture_from(CLT_THIS_FRAME(), capture, function);
    stay(capture);
}

void probe_capture_realigned(struct capture *capture, unsigned function)
{
    _Alignas(128) char aligned[128];
    char variable[function + 1];
    capture_from(CLT_THIS_FRAME(), capture, function);
    stay(aligned);
    stay(variable);
}

void probe_capture_large(struct capture *capture, unsigned function)
{
    char untouched[2048];
    capture_from(CLT_THIS_FRAME(), capture, function);
    stay(untouched);
}

const struct clt_ledger_site *probe_capture_unchecked(unsigned function)
{
    return item(clt_stack_capture(clt_thread_self(), CLT_THIS_FRAME(), function));
}

void probe_call_back(void (*callback)(void *), void *data)
{
    callback(data);
    stay(data);
}

void probe_start(void)
{
    own_module = module_at((uintptr_t)&own_module);
    clt_ledger_open(1);
    clt_thread_self();
}

void probe_set_depth(unsigned depth)
{
    depth_limit = depth < CLT_STACK_DEPTH_MAX ? depth : CLT_STACK_DEPTH_MAX;
    clt_stack_set_depth(depth);
}

void probe_skip_module(const void *address)
{
    skipped_module = module_at((uintptr_t)address);
    clt_stack_skip_module(address);
}

void probe_fail_allocation(unsigned long n)
{
    clt_alloc_fail_at(n);
}

void probe_restart_after_fork(void)
{
    clt_ledger_abandon(0);
    clt_stack_after_fork();
    clt_ledger_open(1);
}

const struct clt_ledger_site *probe_intern(unsigned function, const struct clt_ledger_frame *frames,
                                           unsigned depth)
{
    return item(clt_stack_intern(function, frames, depth));
}

const struct clt_ledger_header *probe_ledger(void)
{
    return clt_ledger;
}

const struct clt_ledger_module *probe_module(const struct clt_ledger_site *site, unsigned frame)
{
    return item(site->frames[frame].module);
}

const char *probe_path(const struct clt_ledger_site *site, unsigned frame)
{
    return clt_ledger_text(probe_module(site, frame)->path);
}

size_t probe_cache_size(void)
{
    return clt_thread_self()->stacks->size;
}

uintptr_t probe_loads(void)
{
    return *clt_elf_image_loads;
}

bool probe_finds_objects(void)
{
    return CLT_HAS_FIND_OBJECT;
}
