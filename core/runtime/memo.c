/* The storage of a memo, which doubles each time that it fills. */
#include "core/runtime/memo.h"

#include "core/alloc.h"

#define FIRST_SIZE (64u << 10)
#define LARGEST_SIZE (8u << 20)
#define BYTES_PER_SLOT 128

static bool has_room(const struct clt_memo *memo, size_t size)
{
    return memo->count < memo->mask / 2 && size <= memo->size - memo->used;
}

static void start_again(struct clt_memo *memo)
{
    size_t size = !memo->size                 ? FIRST_SIZE
                  : memo->size < LARGEST_SIZE ? 2 * memo->size
                                              : memo->size;
    struct clt_memo_key **slots = clt_alloc_pages(size);
    if (!slots)
        return;
    clt_free_pages(memo->slots, memo->size);
    size_t slot_count = size / BYTES_PER_SLOT;
    *memo = (struct clt_memo){slots, slot_count - 1, size, slot_count * sizeof(void *), 0};
}

void *clt_memo_add(struct clt_memo *memo, struct clt_memo_key key, size_t size)
{
    size = (size + sizeof key - 1) & ~(sizeof key - 1);
    if (!has_room(memo, size) && size <= LARGEST_SIZE / 2)
        start_again(memo);
    if (!has_room(memo, size))
        return NULL;
    struct clt_memo_key *item = (struct clt_memo_key *)((char *)memo->slots + memo->used);
    memo->used += size;
    memo->count++;
    *item = key;
    return *clt_memo_slot(memo, key) = item;
}
