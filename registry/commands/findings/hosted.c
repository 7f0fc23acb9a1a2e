/* Lists the memories that were made with CL_MEM_USE_HOST_PTR, while they may be in use. */
#include "registry/commands/findings/hosted.h"

#include <utlist.h>

#include "registry/commands/findings/conflict.h"
#include "registry/commands/state/guard.h"
#include "registry/store/allocations.h"

#define RELEASED_MAX 1024

struct hosted {
    struct clt_memory *memory;
    struct hosted *next;
};

static struct hosted *all; /* newest first */
static size_t count, count_to_prune;

static void after_fork(void)
{
    all = NULL;
    count = count_to_prune = 0;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

static void prune(void)
{
    size_t released = 0;
    for (struct hosted **link = &all, *each; (each = *link);) {
        bool is_idle = clt_memory_is_idle(each->memory);
        if (clt_id_is_live(each->memory->id) || (!is_idle && ++released <= RELEASED_MAX)) {
            link = &each->next;
            continue;
        }
        clt_timeline.is_generous |= !is_idle;
        *link = each->next;
        count--;
        clt_memory_release(each->memory);
        clt_free(each);
    }
    count_to_prune = 2 * count;
}

void clt_hosted_add(struct clt_memory *memory, struct clt_range host)
{
    if (count > count_to_prune)
        prune();
    struct hosted *added = clt_guard_alloc(sizeof *added);
    if (!added)
        return;
    memory->host = host;
    memory->allocation = clt_allocation_around((const void *)host.from).id;
    added->memory = clt_memory_retain(memory);
    LL_PREPEND(all, added);
    count++;
}

bool clt_hosted_overlap(struct clt_range host)
{
    const struct hosted *each;
    LL_FOREACH (all, each)
        if (clt_ranges_overlap(each->memory->host, host) &&
            (clt_id_is_live(each->memory->id) || !clt_memory_is_idle(each->memory)))
            return true;
    return false;
}

void clt_hosted_judge(const struct clt_footprint *footprints, size_t length,
                      const struct clt_enqueued *by)
{
    for (size_t i = 1; all && i < length; i++) {
        const struct clt_memory *one = footprints[i].memory;
        for (size_t j = 0; one->host.to && j < i; j++) {
            const struct clt_memory *other = footprints[j].memory;
            if (one == other || !clt_ranges_overlap(one->host, other->host))
                continue;
            struct clt_conflict conflict = {CLT_CONFLICT_SHARED_HOST, .own = footprints[i],
                                            .other.by.site = other->record.created,
                                            .amount = other->record.handle};
            struct clt_rows first = clt_rows_of_range(one->host);
            struct clt_rows second = clt_rows_of_range(other->host);
            clt_rows_overlap(&first, &second, &conflict.shared);
            conflict.own.by = *by;
            clt_conflict_note(&conflict);
            return;
        }
    }
}

void clt_hosted_judge_free(const struct clt_footprint *free)
{
    const struct clt_record *freed = &free->memory->record;
    const struct hosted *each;
    LL_FOREACH (all, each) {
        const struct clt_memory *buffer = each->memory;
        if (buffer->allocation != free->memory->id)
            continue;
        const struct clt_footprint *pending = clt_memory_pending(buffer);
        if (clt_id_is_held(buffer->id)) {
            clt_conflict_note(&(struct clt_conflict){CLT_CONFLICT_FREED_UNDER_BUFFER, .own = *free,
                                                     .other.by.site = buffer->record.created,
                                                     .amount = buffer->record.handle});
        } else if (pending) {
            struct clt_footprint user = *pending;
            user.rows.offset += buffer->host.from - freed->handle;
            clt_conflict_note_pair(CLT_CONFLICT_FREED, free, &user, false);
        }
    }
}
