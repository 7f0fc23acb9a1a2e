/* The tracker's private memory, from jemalloc where the program has it and from libc otherwise. */
#include "core/alloc.h"

#include <jemalloc/jemalloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "core/atomic.h"

/* Weak, because jemalloc cannot be dlopened and this library must be. */
#pragma weak mallctl
#pragma weak mallocx
#pragma weak rallocx
#pragma weak dallocx

void __lsan_ignore_object(const void *memory) __attribute__((weak));

static pthread_once_t heap_chosen = PTHREAD_ONCE_INIT;
static int arena_flags; /* 0 without jemalloc */
static long countdown;

static void choose_heap(void)
{
    unsigned arena;
    size_t size = sizeof arena;
    if (mallctl && mallocx && rallocx && dallocx &&
        mallctl("arenas.create", &arena, &size, NULL, 0) == 0)
        arena_flags = MALLOCX_ARENA(arena) | MALLOCX_TCACHE_NONE;
}

static bool uses_jemalloc(void)
{
    pthread_once(&heap_chosen, choose_heap);
    return arena_flags != 0;
}

/* LeakSanitizer does not scan the ledger, which holds the only pointer to some of our memory. */
static void *exempt(void *memory)
{
    if (memory && __lsan_ignore_object)
        __lsan_ignore_object(memory);
    return memory;
}

void clt_alloc_fail_at(unsigned long n)
{
    clt_store(countdown, (long)n);
}

bool clt_alloc_should_fail(void)
{
    return clt_unlikely(clt_load(countdown) > 0) && clt_sub(countdown, 1) == 0;
}

void *clt_alloc_aligned(size_t alignment, size_t size)
{
    if (clt_alloc_should_fail())
        return NULL;
    size = size ? size : 1;
    alignment = alignment < sizeof(void *) ? sizeof(void *) : alignment;
    if (uses_jemalloc())
        return mallocx(size, arena_flags | MALLOCX_ZERO | MALLOCX_ALIGN(alignment));
    void *memory;
    if (posix_memalign(&memory, alignment, size) != 0)
        return NULL;
    return exempt(memset(memory, 0, size));
}

void *clt_alloc(size_t size)
{
    return clt_alloc_aligned(_Alignof(max_align_t), size);
}

void *clt_realloc(void *memory, size_t size)
{
    if (!memory)
        return clt_alloc(size);
    if (clt_alloc_should_fail())
        return NULL;
    size = size ? size : 1;
    return uses_jemalloc() ? rallocx(memory, size, arena_flags) : exempt(realloc(memory, size));
}

char *clt_strdup(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = clt_alloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void clt_free(void *memory)
{
    if (memory && uses_jemalloc())
        dallocx(memory, MALLOCX_TCACHE_NONE);
    else
        free(memory);
}

void *clt_alloc_pages(size_t size)
{
    if (clt_alloc_should_fail())
        return NULL;
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void clt_free_pages(void *pages, size_t size)
{
    if (pages)
        munmap(pages, size);
}
