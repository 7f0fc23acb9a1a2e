/* Free lists of blocks whose sizes are powers of two, on pages from the kernel. */
#include "core/alloc.h"

#include <string.h>

#include "core/fork.h"
#include "core/lock.h"
#include "core/pages.h"

#define SMALLEST_BITS 5
#define LARGEST_BITS 14
#define CHUNK_SIZE ((size_t)4 << LARGEST_BITS)

/* It lies just before the caller's memory. */
struct header {
    size_t size;   /* of the block; a larger one than the largest is a mapping of its own */
    size_t offset; /* of the caller's memory in the block */
};

struct free_block {
    struct free_block *next;
};

/* A list changes by one store, so it is whole wherever a fork or a signal comes. */
static struct size_class {
    struct clt_spinlock lock;
    struct free_block *first;
} __attribute__((aligned(64))) classes[LARGEST_BITS + 1];

static long countdown;

/* The program's sanitizers are told what malloc would tell them. */
void __asan_poison_memory_region(const volatile void *memory, size_t size) __attribute__((weak));
void __asan_unpoison_memory_region(const volatile void *memory, size_t size) __attribute__((weak));
void __lsan_register_root_region(const void *memory, size_t size) __attribute__((weak));

static void after_fork(void)
{
    for (int bits = SMALLEST_BITS; bits <= LARGEST_BITS; bits++)
        classes[bits].lock = (struct clt_spinlock){0};
}

CLT_ON_FORK(CLT_FORK_MEMORY, NULL, after_fork)

void clt_alloc_fail_at(unsigned long n)
{
    clt_store(countdown, (long)n);
}

bool clt_alloc_should_fail(void)
{
    return clt_unlikely(clt_load(countdown) > 0) && clt_sub(countdown, 1) == 0;
}

static void give_block(void *memory, size_t size)
{
    struct size_class *class = &classes[__builtin_ctzl(size)];
    struct free_block *block = memory;
    if (__asan_poison_memory_region)
        __asan_poison_memory_region((char *)block + sizeof(struct header),
                                    size - sizeof(struct header));
    clt_spin_lock(&class->lock);
    block->next = class->first;
    clt_store_release(class->first, block);
    clt_spin_unlock(&class->lock);
}

static void *take_block(size_t size)
{
    struct size_class *class = &classes[__builtin_ctzl(size)];
    clt_spin_lock(&class->lock);
    struct free_block *block = class->first;
    if (block)
        clt_store(class->first, block->next);
    clt_spin_unlock(&class->lock);
    if (block)
        return block;

    char *chunk = clt_pages_map(CHUNK_SIZE);
    if (chunk && __lsan_register_root_region)
        __lsan_register_root_region(chunk, CHUNK_SIZE);
    for (size_t offset = CHUNK_SIZE - size; chunk && offset > 0; offset -= size)
        give_block(chunk + offset, size);
    return chunk;
}

static bool is_mapping(size_t size)
{
    return size > (size_t)1 << LARGEST_BITS;
}

static struct header *header_of(void *memory)
{
    return (struct header *)memory - 1;
}

void *clt_alloc_aligned(size_t alignment, size_t size)
{
    struct header header = {.offset = alignment > sizeof header ? alignment : sizeof header};
    if (clt_alloc_should_fail() ||
        __builtin_add_overflow(header.offset, size ? size : 1, &header.size))
        return NULL;
    if (!is_mapping(header.size))
        header.size = (size_t)2 << (63 - __builtin_clzl(header.size - 1));
    char *block = is_mapping(header.size) ? clt_pages_map(header.size) : take_block(header.size);
    if (!block)
        return NULL;
    if (__asan_unpoison_memory_region)
        __asan_unpoison_memory_region(block, header.offset + size);
    *header_of(block + header.offset) = header;
    return is_mapping(header.size) ? block + header.offset : memset(block + header.offset, 0, size);
}

void *clt_alloc(size_t size)
{
    return clt_alloc_aligned(_Alignof(max_align_t), size);
}

char *clt_strdup(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = clt_alloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void clt_free(void *memory)
{
    if (!memory)
        return;
    struct header header = *header_of(memory);
    if (is_mapping(header.size))
        clt_pages_unmap((char *)memory - header.offset, header.size);
    else
        give_block((char *)memory - header.offset, header.size);
}

void *clt_alloc_pages(size_t size)
{
    return clt_alloc_should_fail() ? NULL : clt_pages_map(size);
}

void clt_free_pages(void *pages, size_t size)
{
    if (pages)
        clt_pages_unmap(pages, size);
}
