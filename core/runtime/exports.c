/* Looks a name up in either kind of hash table that a dynamic section may have. */
#include "core/runtime/exports.h"

#include <stdbool.h>
#include <string.h>

/* The dynamic linker adds the bias to these entries, unless the section is read-only. */
const void *clt_export_table(const struct clt_exports *file, Elf64_Sxword tag)
{
    for (const Elf64_Dyn *entry = file->dynamic; entry && entry->d_tag != DT_NULL; entry++) {
        uintptr_t address = entry->d_un.d_ptr;
        if (entry->d_tag == tag)
            return (const void *)(address < file->bias ? address + file->bias : address);
    }
    return NULL;
}

/* The symbols among which a name must be. */
struct candidates {
    uint32_t first;
    uint32_t end;
};

static struct candidates gnu_chain(const uint32_t *table, const char *name)
{
    uint32_t hash = 5381;
    for (; *name; name++)
        hash = hash * 33 + (unsigned char)*name;
    uint32_t bucket_count = table[0], first_hashed = table[1], filter_words = table[2];
    const uint32_t *buckets = table + 4 + (size_t)2 * filter_words;
    uint32_t first = bucket_count ? buckets[hash % bucket_count] : 0;
    if (!first)
        return (struct candidates){0, 0};
    uint32_t last = first;
    while (!(buckets[bucket_count + last - first_hashed] & 1))
        last++;
    return (struct candidates){first, last + 1};
}

struct clt_export clt_export_find(const struct clt_exports *file, const char *name)
{
    const Elf64_Sym *symbols = clt_export_table(file, DT_SYMTAB);
    const char *names = clt_export_table(file, DT_STRTAB);
    const uint32_t *gnu_table = clt_export_table(file, DT_GNU_HASH);
    const uint32_t *old_table = clt_export_table(file, DT_HASH);
    struct candidates range = gnu_table ? gnu_chain(gnu_table, name)
                                        : (struct candidates){0, old_table ? old_table[1] : 0};
    for (uint32_t i = range.first; symbols && names && i < range.end; i++)
        if (symbols[i].st_shndx != SHN_UNDEF && strcmp(names + symbols[i].st_name, name) == 0)
            return (struct clt_export){file->bias + symbols[i].st_value, symbols[i].st_size};
    return (struct clt_export){0, 0};
}
