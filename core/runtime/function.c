/* The table of functions, which takes no lock so that a fork cannot catch it half-changed. */
#include "core/runtime/function.h"

#include <string.h>

#include "core/alloc.h"
#include "core/ledger/ledger.h"

#define BUCKETS 1021

struct key {
    unsigned ledger_serial;
    uint32_t language;
    clt_ref path;
    clt_ref function;
};

struct entry {
    struct key key;
    clt_ref module;
    struct entry *next;
};

static struct entry *buckets[BUCKETS];

void clt_name_add_byte(struct clt_name *name, unsigned byte)
{
    if (name->length < sizeof name->bytes)
        name->bytes[name->length++] = (char)byte;
}

void clt_name_add_character(struct clt_name *name, uint32_t code_point)
{
    static const unsigned leads[] = {0, 0xc0, 0xe0, 0xf0};
    unsigned more = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    clt_name_add_byte(name, leads[more] | code_point >> 6 * more);
    while (more--)
        clt_name_add_byte(name, 0x80 | (code_point >> 6 * more & 0x3f));
}

static struct entry *new_entry(struct key key)
{
    clt_ref ref = clt_ledger_alloc(sizeof(struct clt_ledger_module));
    struct entry *entry = ref ? clt_alloc(sizeof *entry) : NULL;
    if (entry) {
        *(struct clt_ledger_module *)clt_ledger_at(ref) = (struct clt_ledger_module){
            .path = key.path, .language = key.language, .function = key.function};
        *entry = (struct entry){.key = key, .module = ref};
    }
    return entry;
}

clt_ref clt_function_intern(enum clt_language language, const struct clt_name *file,
                            const struct clt_name *function)
{
    struct key key = {clt_load(clt_ledger_serial), language,
                      clt_ledger_intern(file->bytes, file->length),
                      clt_ledger_intern(function->bytes, function->length)};
    if (!key.path || !key.function)
        return 0;

    struct entry **bucket = &buckets[(31 * key.path + key.function) % BUCKETS];
    struct entry *first = clt_load_acquire(*bucket);
    struct entry *made = NULL;
    do {
        for (const struct entry *entry = first; entry; entry = entry->next) {
            if (memcmp(&entry->key, &key, sizeof key) == 0) {
                clt_free(made);
                return entry->module;
            }
        }
        if (!made)
            made = new_entry(key);
        if (!made)
            return 0;
        made->next = first;
    } while (!clt_cas(*bucket, &first, made));
    return made->module;
}
