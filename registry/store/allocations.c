/*
 * A treap of address ranges that do not overlap: a search tree in which no node has a higher hash
 * than its parent. A reader may walk it during a change, since a node never becomes anything else,
 * and learns from `version` that it has to look again.
 */
#include "registry/store/allocations.h"

#include "core/alloc.h"
#include "core/lock.h"
#include "registry/store/mapping_key.h"

struct node {
    struct clt_allocation allocation;
    struct node *lower, *higher;
};

static struct clt_mutex lock;
static struct node *root;
static struct node *spare; /* linked by `lower` */
static uint64_t version;   /* odd during a change */

static void after_fork(void)
{
    lock = (struct clt_mutex){0};
    root = spare = NULL;
    version = 0;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

static bool ends_before(struct clt_allocation one, struct clt_allocation other)
{
    return one.start < other.start && other.start - one.start >= one.bytes;
}

static struct clt_allocation read_node(const struct node *node)
{
    return (struct clt_allocation){clt_load_acquire(node->allocation.id),
                                   clt_load_acquire(node->allocation.start),
                                   clt_load_acquire(node->allocation.bytes)};
}

/* An allocation that overlaps `range`, or none. It means nothing unless the version is `seen`. */
static struct clt_allocation search(struct clt_allocation range, uint64_t seen)
{
    for (const struct node *node = clt_load_acquire(root); node && clt_load(version) == seen;) {
        struct clt_allocation found = read_node(node);
        if (ends_before(range, found))
            node = clt_load_acquire(node->lower);
        else if (ends_before(found, range))
            node = clt_load_acquire(node->higher);
        else
            return found;
    }
    return (struct clt_allocation){0};
}

static bool belongs_above(const struct node *node, uint64_t start)
{
    return clt_mapping_scramble(node->allocation.start) > clt_mapping_scramble(start);
}

/* The link to the node that begins at `start`, or to where that would go. */
static struct node **link_for(uint64_t start)
{
    struct node **link = &root;
    while (*link && belongs_above(*link, start))
        link = start < (*link)->allocation.start ? &(*link)->lower : &(*link)->higher;
    return link;
}

static void insert(struct node *node, struct clt_allocation allocation)
{
    clt_store_release(node->allocation.id, allocation.id);
    clt_store_release(node->allocation.start, allocation.start);
    clt_store_release(node->allocation.bytes, allocation.bytes);
    struct node **link = link_for(allocation.start);
    struct node **lower = &node->lower, **higher = &node->higher;
    for (struct node *rest = *link; rest;) {
        if (rest->allocation.start < allocation.start) {
            clt_store_release(*lower, rest);
            rest = *(lower = &rest->higher);
        } else {
            clt_store_release(*higher, rest);
            rest = *(higher = &rest->lower);
        }
    }
    clt_store_release(*lower, NULL);
    clt_store_release(*higher, NULL);
    clt_store_release(*link, node);
}

/* Takes out the node that `link` leads to. */
static void unlink_node(struct node **link)
{
    struct node *node = *link, *lower = node->lower, *higher = node->higher;
    while (lower && higher) {
        if (belongs_above(lower, higher->allocation.start)) {
            clt_store_release(*link, lower);
            lower = *(link = &lower->higher);
        } else {
            clt_store_release(*link, higher);
            higher = *(link = &higher->lower);
        }
    }
    clt_store_release(*link, lower ? lower : higher);
    clt_store_release(node->lower, spare);
    spare = node;
}

static void begin_change(void)
{
    clt_mutex_lock(&lock);
    clt_add(version, 1);
}

static void end_change(void)
{
    clt_add(version, 1);
    clt_mutex_unlock(&lock);
}

void clt_allocations_add(clt_object_id id)
{
    const struct clt_record *record = clt_id_record(id);
    struct clt_allocation allocation = {id, record->handle, record->bytes};
    begin_change();
    /* The driver has freed whatever overlaps, though the thread that did so has yet to say it. */
    for (struct clt_allocation gone; (gone = search(allocation, version)).id;)
        unlink_node(link_for(gone.start));
    struct node *node = spare;
    if (node)
        spare = node->lower;
    else
        node = clt_alloc(sizeof *node);
    if (node)
        insert(node, allocation);
    else
        clt_ledger_note_gap(CLT_GAP_MEMORY);
    end_change();
}

void clt_allocations_remove(clt_object_id id)
{
    begin_change();
    struct node **link = link_for(clt_id_record(id)->handle);
    if (*link && (*link)->allocation.id == id)
        unlink_node(link);
    end_change();
}

struct clt_allocation clt_allocation_around(const void *pointer)
{
    clt_fork_notice();
    struct clt_allocation point = {.start = (uintptr_t)pointer};
    uint64_t seen = clt_load_acquire(version);
    struct clt_allocation found = search(point, seen);
    if (clt_unlikely(seen & 1 || clt_load(version) != seen)) {
        clt_mutex_lock(&lock);
        found = search(point, version);
        clt_mutex_unlock(&lock);
    }
    return found.id && clt_id_is_held(found.id) ? found : (struct clt_allocation){0};
}

static uint64_t place_bit(const struct clt_record *record, const void *pointer)
{
    return UINT64_C(2) << clt_mapping_scramble((uintptr_t)pointer - clt_load(record->handle)) % 63;
}

bool clt_allocation_may_unmap(clt_object_id id, const void *pointer)
{
    const struct clt_record *record = clt_id_record(id);
    uint64_t filter = clt_load(record->map_filter);
    return !(filter & CLT_COARSE_GRAINED) || filter & place_bit(record, pointer);
}

void clt_allocation_note_map(clt_object_id id, const void *pointer)
{
    struct clt_record *record = clt_id_record(id);
    if (!clt_allocation_may_unmap(id, pointer))
        clt_set_bits(record->map_filter, place_bit(record, pointer));
}
