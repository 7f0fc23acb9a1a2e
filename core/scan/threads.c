/*
 * Reads glibc's lists of threads. The offsets come from the symbols that it exports for debuggers.
 * A thread is named by its descriptor, which is what a pthread_t points to.
 */
#include "core/scan/threads.h"

#include <limits.h>
#include <pthread.h>

#include "core/channel/freeze.h"

/* A list's head, a slot of the table of thread-local blocks, a key and its value are all pairs. */
#define PAIR (2 * CLT_WORD)
#define KEYS_PER_BLOCK 32
/* A descriptor is this near the end of its stack, whatever the alignment of thread-local data. */
#define DESCRIPTOR_DEPTH_MAX 65536

#ifdef __x86_64__
#define RED_ZONE 128
/* The registers of exit()'s caller are pushed just below the address that returns to exit(). */
#define SAVED_BELOW_RETURN (6 * CLT_WORD)
#define REGISTERS(context) ((context)->uc_mcontext.gregs)
#define STACK_POINTER(context) ((uintptr_t)REGISTERS(context)[REG_RSP])
#define STATIC_TLS(thread, offset) ((thread) - (offset))
#define TLS_TABLE(thread) ((thread) + offset_of("_thread_db_pthread_dtvp"))
#else
#define RED_ZONE 0
#define SAVED_BELOW_RETURN 0
/* The context lies in the signal's frame, below those that were interrupted. */
#define REGISTERS(context) ((context)->uc_mcontext)
#define STACK_POINTER(context) ((uintptr_t)(context))
#define STATIC_TLS(thread, offset) ((thread) + descriptor_size() + (offset))
#define TLS_TABLE(thread) ((thread) + descriptor_size())
#endif

/* Such a symbol holds a field's bits, count and offset. */
static size_t offset_of(const char *field)
{
    return ((const uint32_t *)clt_libc_symbol(field).address)[2];
}

static size_t descriptor_size(void)
{
    return *(const uint32_t *)clt_libc_symbol("_thread_db_sizeof_pthread").address;
}

/* No symbol tells where a descriptor has its stack's start and size, but only they end just past
 * it. */
static struct clt_range stack_of(uintptr_t thread, const struct clt_ranges *regions)
{
    uintptr_t end = thread + descriptor_size();
    for (uintptr_t at = thread; at + PAIR <= end; at += CLT_WORD) {
        uintptr_t start = clt_word_at(at), size = clt_word_at(at + CLT_WORD);
        if (start < thread && size < start && start + size - end < DESCRIPTOR_DEPTH_MAX)
            return (struct clt_range){start, start + size, CLT_REGION_ANONYMOUS};
    }
    CLT_EACH_RANGE (region, regions)
        if (region->tag == CLT_REGION_STACK)
            return *region;
    clt_scan_end(CLT_SCAN_GAVE_UP);
}

/* The frames of exit() and its handlers lie over dead ones, whose words show through. */
static uintptr_t frames_outside_exit(uintptr_t own_frame, uintptr_t end)
{
    struct clt_export code = clt_libc_symbol("exit");
    for (uintptr_t at = end - CLT_WORD; at > own_frame; at -= CLT_WORD)
        if (clt_word_at(at) - 1 - code.address < code.size)
            return at - SAVED_BELOW_RETURN;
    return own_frame;
}

/* `live` is the lowest address in use. If it is not on this stack, any frame may be live. */
static void add_frames(uintptr_t live, struct clt_range stack, const struct clt_ranges *regions,
                       struct clt_roots *roots)
{
    if (live < stack.start || live >= stack.end) {
        /* The region leaves out the guard. */
        const struct clt_range *region = clt_ranges_find(regions, stack.end - 1);
        live = region && region->start > stack.start ? region->start : stack.start;
    }
    clt_ranges_add(&roots->words, live, stack.end, 0);
}

static void add_stack(uintptr_t thread, pid_t id, struct clt_range stack, uintptr_t own_frame,
                      const struct clt_ranges *regions, struct clt_roots *roots)
{
    const ucontext_t *context = clt_frozen_context(id);
    uintptr_t live = 0;
    if (thread == (uintptr_t)pthread_self()) {
        if (own_frame >= stack.start && own_frame < stack.end)
            live = frames_outside_exit(own_frame, stack.end);
    } else if (context) {
        uintptr_t registers = (uintptr_t)&REGISTERS(context);
        clt_ranges_add(&roots->words, registers, registers + sizeof REGISTERS(context), 0);
        live = STACK_POINTER(context) - RED_ZONE;
    }
    add_frames(live, stack, regions, roots);
}

static void add_variables(uintptr_t thread, struct clt_roots *roots)
{
    size_t offset_field = offset_of("_thread_db_link_map_l_tls_offset");
    size_t number_field = offset_of("_thread_db_link_map_l_tls_modid");
    uintptr_t table = clt_word_at(TLS_TABLE(thread));
    CLT_EACH_RANGE (image, clt_modules()) {
        const struct clt_loaded *file = (const struct clt_loaded *)image->tag;
        if (!file->tls_size)
            continue;
        bool is_programs = file->owner == CLT_OWNER_PROGRAM;
        intptr_t offset = (intptr_t)clt_word_at((uintptr_t)file->map + offset_field);
        uintptr_t number = clt_word_at((uintptr_t)file->map + number_field);
        if (offset > 0 && is_programs) {
            uintptr_t block = STATIC_TLS(thread, offset);
            clt_ranges_add(&roots->words, block, block + file->tls_size, 0);
        } else if (offset <= 0 && number <= clt_word_at(table - PAIR)) {
            /* The block is from malloc. */
            uintptr_t slot = table + number * PAIR;
            clt_ranges_add(is_programs ? &roots->words : &roots->barred, slot, slot + CLT_WORD, 0);
        }
    }
}

/* A key is a sequence number and a destructor, and a value has the number that its key had. */
static void add_keys(uintptr_t thread, struct clt_roots *roots)
{
    uintptr_t keys = clt_libc_symbol("__pthread_keys").address;
    uintptr_t blocks = thread + offset_of("_thread_db_pthread_specific");
    for (size_t i = 0; i < PTHREAD_KEYS_MAX; i++) {
        uintptr_t block = clt_word_at(blocks + i / KEYS_PER_BLOCK * CLT_WORD);
        uintptr_t key = keys + i * PAIR, value = block + i % KEYS_PER_BLOCK * PAIR;
        if (!block || !clt_word_at(value + CLT_WORD) || clt_word_at(value) != clt_word_at(key))
            continue;
        uintptr_t destructor = clt_word_at(key + CLT_WORD);
        bool is_programs =
            clt_is_programs_code(destructor) || destructor == clt_libc_symbol("free").address;
        clt_ranges_add(is_programs ? &roots->words : &roots->barred, value + CLT_WORD, value + PAIR,
                       0);
    }
}

static void add_thread(uintptr_t thread, uintptr_t own_frame, const struct clt_ranges *regions,
                       struct clt_roots *roots)
{
    struct clt_range stack = stack_of(thread, regions);
    clt_ranges_add(&roots->holes, stack.start, stack.end, 0);
    pid_t id = *(const pid_t *)(thread + offset_of("_thread_db_pthread_tid"));
    if (id <= 0)
        return;
    add_variables(thread, roots);
    add_keys(thread, roots);
    if (clt_is_programs_code(clt_word_at(thread + offset_of("_thread_db_pthread_start_routine"))))
        add_stack(thread, id, stack, own_frame, regions, roots);
}

void clt_threads_read(const struct clt_ranges *regions, uintptr_t own_frame,
                      struct clt_roots *roots)
{
    /* Three lists in a row: threads on glibc's stacks, on others, and ended ones whose stacks are
     * kept. */
    uintptr_t linker = clt_word_at(clt_libc_symbol("__nptl_rtld_global").address);
    uintptr_t first = linker + offset_of("_thread_db_rtld_global__dl_stack_used");
    uintptr_t end = first + 3 * PAIR;
    size_t link_field = offset_of("_thread_db_pthread_list");
    for (uintptr_t head = first; head < end; head += PAIR)
        for (uintptr_t at = clt_word_at(head); at < first || at >= end; at = clt_word_at(at))
            add_thread(at - link_field, own_frame, regions, roots);
}
