/* Walks a heap by its chunks' sizes, and indexes it so that an inner pointer finds its block. */
#include "core/scan/heap.h"

#include <unistd.h>

#include "core/scan/modules.h"

#define HEADER (2 * CLT_WORD) /* also the alignment */
#define CHUNK_MIN (2 * HEADER)
#define PREVIOUS_IN_USE 1
#define IS_MAPPED 2
#define FLAGS 7
#define CACHED_CHUNK_MAX 1040

/* A thread's heap is aligned to its greatest size, and starts with this. */
#define ARENA_HEAP_MAX ((size_t)64 << 20)
struct heap_header {
    uintptr_t arena; /* it follows the header of its first heap */
    uintptr_t previous;
    size_t size;
    size_t accessible;
};

#define ARENA_SIZE 2200
#define ARENA_FAST_LISTS 16
#define ARENA_TOP 96
#define FAST_LIST_COUNT 10

/* So many headers in a row are no accident. */
#define CONVINCING_RUN 4

/* Each bit stands for one place where a block can start. */
#define CELL_BYTES (64 * HEADER)
struct cell {
    uint64_t starts;
    uint64_t untaken;
    uintptr_t earlier; /* the last block that starts before this cell, or 0 */
};

struct clt_heap {
    uintptr_t start;
    uintptr_t end;
    uintptr_t arena; /* 0 if it is another heap's, or was not found */
    struct cell cells[];
};

static uintptr_t size_field(uintptr_t chunk)
{
    return clt_word_at(chunk + CLT_WORD);
}

static size_t size_of(uintptr_t chunk)
{
    return size_field(chunk) & ~(uintptr_t)FLAGS;
}

size_t clt_mapped_chunk_size(uintptr_t page, uintptr_t end)
{
    size_t size = size_field(page) - IS_MAPPED;
    return !clt_word_at(page) && size % getpagesize() == 0 && size <= end - page ? size : 0;
}

size_t clt_arena_heap_size(uintptr_t page, uintptr_t end)
{
    const struct heap_header *header = (const struct heap_header *)page;
    bool is_heap = page % ARENA_HEAP_MAX == 0 && header->arena > ARENA_HEAP_MAX &&
                   header->arena % ARENA_HEAP_MAX - sizeof *header <= HEADER && header->size &&
                   header->size % getpagesize() == 0 && header->size <= header->accessible &&
                   header->accessible <= ARENA_HEAP_MAX && header->accessible <= end - page;
    return is_heap ? header->accessible : 0;
}

static bool is_chunk(uintptr_t chunk, uintptr_t end)
{
    size_t size = size_of(chunk);
    return size >= CHUNK_MIN && size % HEADER == 0 && size <= end - chunk &&
           !(size_field(chunk) & IS_MAPPED);
}

/* A thread that stopped inside malloc may have left the header of a free chunk unwritten. */
static uintptr_t find_next_chunk(uintptr_t from, uintptr_t end)
{
    for (; from < end; from += HEADER) {
        uintptr_t chunk = from;
        int run = 0;
        for (; run < CONVINCING_RUN && chunk < end && is_chunk(chunk, end); run++)
            chunk += size_of(chunk);
        if (run == CONVINCING_RUN || chunk == end)
            break;
    }
    return from;
}

static struct cell *cell_of(struct clt_heap *heap, uintptr_t address)
{
    return &heap->cells[(address - heap->start) / CELL_BYTES];
}

static uint64_t bit_of(uintptr_t address)
{
    return UINT64_C(1) << address % CELL_BYTES / HEADER;
}

/* `start` is on a page. `*top` is set to the last chunk, which is always free. */
static struct clt_heap *walk(uintptr_t start, uintptr_t chunk, uintptr_t end, uintptr_t *top)
{
    struct clt_heap *heap =
        clt_scan_alloc(sizeof *heap + ((end - start) / CELL_BYTES + 1) * sizeof(struct cell));
    heap->start = start;
    heap->end = end;
    while (chunk < end) {
        bool is_whole = is_chunk(chunk, end);
        uintptr_t next = is_whole ? chunk + size_of(chunk) : find_next_chunk(chunk, end);
        uintptr_t block = chunk + HEADER;
        struct cell *cell = cell_of(heap, block);
        cell->starts |= bit_of(block);
        if (is_whole && next < end) {
            if (size_field(next) & PREVIOUS_IN_USE)
                cell->untaken |= bit_of(block);
            while (cell++ < cell_of(heap, next))
                cell->earlier = block;
        }
        *top = chunk;
        chunk = next;
    }
    return heap;
}

struct clt_heap *clt_heap_of_arena(uintptr_t start)
{
    const struct heap_header *header = (const struct heap_header *)start;
    uintptr_t top, after_header = start + header->arena % ARENA_HEAP_MAX;
    bool has_arena = header->arena == after_header;
    uintptr_t first = clt_round_up(after_header + (has_arena ? ARENA_SIZE : 0), HEADER);
    struct clt_heap *heap = walk(start, first, start + header->size, &top);
    heap->arena = has_arena ? header->arena : 0;
    return heap;
}

/* The main arena has no symbol, but it is the variable of libc that points to the top. */
struct clt_heap *clt_heap_of_break(uintptr_t start, uintptr_t end)
{
    uintptr_t top = start;
    struct clt_heap *heap = walk(start, start, end, &top);
    uintptr_t field = clt_libc_find_word(top);
    heap->arena = field ? field - ARENA_TOP : 0;
    return heap;
}

/* A small free chunk looks in use. It is on a list whose links are scrambled by address. */
static uintptr_t link_in(uintptr_t block)
{
    return clt_word_at(block) ^ block >> 12;
}

/* In a thread's cache, the link is followed by a random key that libc keeps in a variable. */
static bool is_cached(uintptr_t block)
{
    uintptr_t link = link_in(block), key = clt_word_at(block + CLT_WORD);
    bool is_pointer_or_small = key >> 48 == 0 || ~key >> 48 == 0;
    return size_of(block - HEADER) <= CACHED_CHUNK_MAX && link % HEADER == 0 && link >> 48 == 0 &&
           !is_pointer_or_small && clt_libc_find_word(key);
}

/*
 * A large free chunk has two links to its own header, which stay until the next owner writes there.
 * They would pass for pointers to the end of the block before it.
 */
static void erase_own_links(uintptr_t block, uintptr_t end)
{
    uintptr_t *links = (uintptr_t *)(block + HEADER);
    if (end >= block + 2 * HEADER && links[0] == block - HEADER && links[1] == links[0])
        links[0] = links[1] = 0;
}

struct clt_range clt_heap_take(struct clt_heap *heap, uintptr_t address)
{
    if (address >= heap->end)
        return (struct clt_range){0};
    /* In a scattered heap, the block and its cell then miss the cache together. */
    __builtin_prefetch((const void *)(address - CLT_WORD));
    __builtin_prefetch((const void *)(address + 3 * HEADER));
    const struct cell *around = cell_of(heap, address);
    uint64_t starts = around->starts & (2 * bit_of(address) - 1);
    uintptr_t block = starts
                          ? address - address % CELL_BYTES + (63 - __builtin_clzll(starts)) * HEADER
                          : around->earlier;
    if (!block || !(cell_of(heap, block)->untaken & bit_of(block)))
        return (struct clt_range){0};
    cell_of(heap, block)->untaken &= ~bit_of(block);
    /* A block in use also has the first word of the next header. */
    uintptr_t end = block + size_of(block - HEADER) - CLT_WORD;
    erase_own_links(block, end);
    return is_cached(block) ? (struct clt_range){0} : (struct clt_range){block, end, 0};
}

void clt_heap_take_fast_chunks(const struct clt_heap *heap, struct clt_heap *(*heap_at)(uintptr_t))
{
    for (size_t i = 0; heap->arena && i < FAST_LIST_COUNT; i++) {
        uintptr_t chunk = clt_word_at(heap->arena + ARENA_FAST_LISTS + i * CLT_WORD);
        struct clt_heap *home;
        while ((home = heap_at(chunk)) && size_of(chunk) == CHUNK_MIN + i * HEADER &&
               clt_heap_take(home, chunk + HEADER).start)
            chunk = link_in(chunk + HEADER);
    }
}
