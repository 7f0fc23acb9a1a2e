/* A chain of tables with a slot for each mapping. */
#include "core/pages.h"

#include <sys/mman.h>

#include "core/atomic.h"

#define SLOTS 255

struct table {
    struct slot {
        void *pages; /* NULL while the slot is free */
        size_t size;
    } slots[SLOTS];
    struct table *next;
};

static struct table first;

static void *map(size_t size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

/* Puts `to` in a slot that has `from`. NULL if there is none. */
static struct slot *replace(void *from, void *to)
{
    for (struct table *table = &first; table; table = clt_load_acquire(table->next)) {
        for (struct slot *slot = table->slots; slot < table->slots + SLOTS; slot++) {
            void *found = clt_load(slot->pages);
            if (found == from && clt_cas(slot->pages, &found, to))
                return slot;
        }
    }
    return NULL;
}

static bool add_table(void)
{
    struct table *table = map(sizeof *table);
    if (!table)
        return false;
    table->slots[0] = (struct slot){table, sizeof *table};
    while (!clt_cas(first.next, &table->next, table))
        continue;
    return true;
}

void *clt_pages_map(size_t size)
{
    void *pages = map(size);
    if (!pages)
        return NULL;
    struct slot *slot;
    while (!(slot = replace(NULL, pages))) {
        if (!add_table()) {
            munmap(pages, size);
            return NULL;
        }
    }
    clt_store(slot->size, size);
    return pages;
}

void clt_pages_unmap(void *pages, size_t size)
{
    replace(pages, NULL);
    munmap(pages, size);
}

void clt_pages_each(void (*visit)(uintptr_t start, size_t size, void *user), void *user)
{
    for (const struct table *table = &first; table; table = table->next)
        for (const struct slot *slot = table->slots; slot < table->slots + SLOTS; slot++)
            if (slot->pages)
                visit((uintptr_t)slot->pages, slot->size, user);
}
