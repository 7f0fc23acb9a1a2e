/* The one use of uthash's macros in the report: each entry is a handle, a value and a key. */
#include "report/support/table.h"

#include <stdalign.h>

#include "report/support/xalloc.h"

#define uthash_fatal(message) clt_xcheck(NULL)
#include <uthash.h>

struct clt_table_entry {
    UT_hash_handle hh;
    alignas(max_align_t) char value[];
};

static const struct clt_table_entry *entry_of(const void *value)
{
    return (const void *)((const char *)value - offsetof(struct clt_table_entry, value));
}

static void *value_of(struct clt_table_entry *entry)
{
    return entry ? entry->value : NULL;
}

void *clt_table_find(const struct clt_table *table, const void *key, size_t key_size)
{
    struct clt_table_entry *entry;
    HASH_FIND(hh, table->entries, key, key_size, entry);
    return value_of(entry);
}

void *clt_table_get(struct clt_table *table, const void *key, size_t key_size, size_t value_size,
                    bool *added)
{
    void *value = clt_table_find(table, key, key_size);
    if (added)
        *added = !value;
    if (value)
        return value;

    size_t key_offset = (value_size + alignof(max_align_t) - 1) & -alignof(max_align_t);
    struct clt_table_entry *entry = clt_xcalloc(1, sizeof *entry + key_offset + key_size + 1);
    memcpy(entry->value + key_offset, key, key_size);
    HASH_ADD_KEYPTR(hh, table->entries, entry->value + key_offset, key_size, entry);
    return entry->value;
}

bool clt_table_add(struct clt_table *table, const void *key, size_t key_size)
{
    bool added;
    clt_table_get(table, key, key_size, 0, &added);
    return added;
}

const void *clt_table_key(const void *value)
{
    return entry_of(value)->hh.key;
}

void *clt_table_first(const struct clt_table *table)
{
    return value_of(table->entries);
}

void *clt_table_next(const void *value)
{
    return value_of(entry_of(value)->hh.next);
}

size_t clt_table_count(const struct clt_table *table)
{
    return HASH_COUNT(table->entries);
}

void clt_table_clear(struct clt_table *table)
{
    struct clt_table_entry *entry = table->entries;
    HASH_CLEAR(hh, table->entries);
    while (entry) {
        struct clt_table_entry *next = entry->hh.next;
        free(entry);
        entry = next;
    }
}
