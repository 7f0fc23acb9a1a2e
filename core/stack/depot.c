/* Writes sites into the ledger, and interns them. */
#include "core/stack/depot.h"
#include "core/lock.h"

#include <string.h>

#include "core/ledger/ledger.h"
#include "model/findings.h"

struct key {
    unsigned function;
    unsigned depth;
    const struct clt_ledger_frame *frames;
};

static const struct clt_ledger_module *module_of(const struct clt_ledger_frame *frame)
{
    return frame->module ? clt_ledger_at(frame->module) : NULL;
}

/*
 * A JVM's generated code stands just inside the Java frames, at another address once the method is
 * compiled. That makes no new site, which keeps the first address.
 */
static uint64_t telling_offset(const struct key *key, unsigned index)
{
    const struct clt_ledger_frame *frame = &key->frames[index];
    if (frame->module || index + 1 == key->depth)
        return frame->offset;
    const struct clt_ledger_module *caller = module_of(frame + 1);
    return caller && caller->language != CLT_LANGUAGE_NATIVE ? 0 : frame->offset;
}

static bool keys_differ(const struct key *left, const struct key *right)
{
    if (left->function != right->function || left->depth != right->depth)
        return true;
    for (unsigned i = 0; i < left->depth; i++)
        if (telling_offset(left, i) != telling_offset(right, i) ||
            left->frames[i].module != right->frames[i].module)
            return true;
    return false;
}

#define HASH_KEYCMP(left, right, length) keys_differ(left, right)
#include "core/hash.h"

struct entry {
    struct key key; /* its frames are the site's */
    clt_ref site;
    UT_hash_handle hh;
};

static struct clt_spinlock lock;
static struct entry *entries;
static size_t used_bytes;

/* The parent's table cannot be freed, as a thread may have been changing it. It is no leak. */
static struct entry *volatile inherited;

static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

static unsigned table_hash(const struct key *key)
{
    uint64_t hash = mix(1, key->function);
    for (unsigned i = 0; i < key->depth; i++)
        hash = mix(hash, telling_offset(key, i) ^ (uint64_t)key->frames[i].module << 32);
    return (unsigned)(hash >> 32);
}

static uint64_t mix_text(uint64_t hash, clt_ref blob)
{
    for (const char *text = clt_ledger_text(blob); text && *text; text++)
        hash = mix(hash, (unsigned char)*text);
    return hash;
}

/* Leaves out all that differs between runs: refs, and addresses outside any module. */
static uint64_t lasting_hash(const struct key *key)
{
    uint64_t hash = mix(1, key->function);
    for (unsigned i = 0; i < key->depth; i++) {
        const struct clt_ledger_frame *frame = &key->frames[i];
        if (frame->module && (i == 0 || frame->module != frame[-1].module))
            hash = mix_text(mix_text(hash, module_of(frame)->path), module_of(frame)->function);
        hash = mix(hash, frame->module ? frame->offset : UINT64_MAX);
    }
    return hash ? hash : 1;
}

clt_ref clt_site_add(unsigned function, const struct clt_ledger_frame *frames, unsigned depth)
{
    clt_ref ref = clt_ledger_alloc(sizeof(struct clt_ledger_site) + depth * sizeof *frames);
    if (!ref)
        return 0;
    struct clt_ledger_site *site = clt_ledger_at(ref);
    site->hash = lasting_hash(&(struct key){function, depth, frames});
    site->function = (uint16_t)function;
    site->depth = (uint16_t)depth;
    for (unsigned i = 0; i < depth; i++) {
        site->frames[i].offset = frames[i].offset;
        site->frames[i].module = frames[i].module;
    }
    site->next = clt_load(clt_ledger->sites);
    clt_store_release(clt_ledger->sites, ref);
    /* So that a relaxed store may pass the ref on, as to a thread's word of the ledger. */
    clt_order_stores();
    return ref;
}

static clt_ref add_entry(const struct key *key, unsigned hash)
{
    /* uthash cannot be left half way. */
    struct clt_shield shield;
    clt_shield_raise(&shield);
    struct entry *entry = clt_alloc(sizeof *entry);
    clt_ref ref = entry ? clt_site_add(key->function, key->frames, key->depth) : 0;
    if (ref) {
        const struct clt_ledger_site *site = clt_ledger_at(ref);
        *entry = (struct entry){.key = {key->function, key->depth, site->frames}, .site = ref};
        HASH_ADD_BYHASHVALUE(hh, entries, key, sizeof entry->key, hash, entry);
        used_bytes += sizeof *entry + sizeof *site + key->depth * sizeof *site->frames;
    }
    clt_shield_lower(&shield);
    if (ref && entry->hh.tbl)
        return ref;
    clt_free(entry);
    return 0;
}

/* The frames that a new site may have. */
static unsigned affordable_depth(void)
{
    return used_bytes < CLT_WHOLE_STACKS_BYTES ? CLT_SITE_DEPTH_MAX
           : used_bytes < CLT_ALL_STACKS_BYTES ? CLT_CUT_STACK_DEPTH
                                               : 0;
}

static clt_ref intern(unsigned function, const struct clt_ledger_frame *frames, unsigned depth)
{
    struct key key = {function, depth, frames};
    unsigned hash = table_hash(&key);
    struct entry *entry;
    HASH_FIND_BYHASHVALUE(hh, entries, &key, sizeof key, hash, entry);
    if (entry)
        return entry->site;
    if (depth <= affordable_depth())
        return add_entry(&key, hash);
    clt_ledger_note_gap(CLT_GAP_STACKS);
    return intern(function, frames, depth > CLT_CUT_STACK_DEPTH ? CLT_CUT_STACK_DEPTH : 0);
}

clt_ref clt_stack_intern(unsigned function, const struct clt_ledger_frame *frames, unsigned depth)
{
    clt_spin_lock(&lock);
    clt_ref site =
        intern(function, frames, depth < CLT_SITE_DEPTH_MAX ? depth : CLT_SITE_DEPTH_MAX);
    clt_spin_unlock(&lock);

    if (!site)
        clt_ledger_note_gap(CLT_LEDGER_GAP_MEMORY);
    return site;
}

void clt_site_forget_all(void)
{
    lock = (struct clt_spinlock){0};
    if (entries)
        inherited = entries;
    entries = NULL;
    used_bytes = 0;
}
