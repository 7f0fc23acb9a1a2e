/* A hash table from bytes to values, on uthash. It keeps the order of insertion. */
#ifndef CLT_REPORT_SUPPORT_TABLE_H
#define CLT_REPORT_SUPPORT_TABLE_H

#include <stdbool.h>
#include <stddef.h>

/* All zeroes is an empty table. Keys are compared as bytes, so they must have no padding. */
struct clt_table {
    struct clt_table_entry *entries;
};

/* The value for a key, or NULL. Values never move. */
void *clt_table_find(const struct clt_table *table, const void *key, size_t key_size);

/* The value for a key, added as zeroes if it was missing. `added` may be NULL. */
void *clt_table_get(struct clt_table *table, const void *key, size_t key_size, size_t value_size,
                    bool *added) __attribute__((returns_nonnull));

/* Uses a table as a set: adds the key, and says whether it is new. */
bool clt_table_add(struct clt_table *table, const void *key, size_t key_size);

/* The table's own copy of a value's key, aligned for any type, with a NUL after it. */
const void *clt_table_key(const void *value);

void *clt_table_first(const struct clt_table *table);
void *clt_table_next(const void *value);
size_t clt_table_count(const struct clt_table *table);
void clt_table_clear(struct clt_table *table);

#endif
