/* A search tree of records whose address ranges do not overlap. */
#include "registry/store/allocations.h"

#include <search.h>

#include "core/alloc.h"
#include "core/fork.h"
#include "core/ledger/ledger.h"
#include "core/lock.h"

static struct clt_mutex lock;
static void *tree;

static void after_fork(void)
{
    lock = (struct clt_mutex){0};
    tree = NULL;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

static bool ends_before(const struct clt_record *one, const struct clt_record *other)
{
    return one->handle < other->handle && other->handle - one->handle >= one->bytes;
}

/* Ranges that overlap are equal. */
static int compare(const void *one, const void *other)
{
    return ends_before(other, one) - ends_before(one, other);
}

void clt_allocations_add(const struct clt_record *allocation)
{
    clt_mutex_lock(&lock);
    /* The driver has freed whatever overlaps, though the thread that did so has yet to say it. */
    while (tdelete(allocation, &tree, compare))
        continue;
    if (clt_alloc_should_fail() || !tsearch(allocation, &tree, compare))
        clt_ledger_note_gap(CLT_GAP_MEMORY);
    clt_mutex_unlock(&lock);
}

void clt_allocations_remove(const struct clt_record *allocation)
{
    clt_mutex_lock(&lock);
    const struct clt_record *const *found = tfind(allocation, &tree, compare);
    if (found && *found == allocation)
        tdelete(allocation, &tree, compare);
    clt_mutex_unlock(&lock);
}

bool clt_allocations_contain(const void *pointer)
{
    clt_mutex_lock(&lock);
    bool found = tfind(&(struct clt_record){.handle = (uintptr_t)pointer}, &tree, compare);
    clt_mutex_unlock(&lock);
    return found;
}
