/* Makes and frees memories, and the windows on them. */
#include "registry/commands/state/memory.h"

#include <utlist.h>

#include "registry/commands/state/guard.h"
#include "registry/commands/state/shadow.h"
#include "registry/store/snapshot.h"

struct clt_memory clt_host_memory = {.references = 1};

static void after_fork(void)
{
    clt_host_memory = (struct clt_memory){.references = 1};
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

void clt_memory_release(struct clt_memory *memory)
{
    if (--memory->references)
        return;
    struct clt_footprint *each, *next;
    DL_FOREACH_SAFE (memory->history, each, next)
        clt_free(each);
    clt_clock_free(&memory->users);
    clt_clock_free(&memory->forgotten);
    clt_free(memory);
}

static void drop_window(void *shadow)
{
    struct clt_window *window = shadow;
    clt_memory_release(window->memory);
    clt_free(window);
}

struct clt_window *clt_window_add(clt_object_id id, const struct clt_window *window)
{
    struct clt_window *copy = clt_guard_alloc(sizeof *copy);
    if (!copy)
        return NULL;
    *copy = *window;
    if (!window->memory) {
        if (!(copy->memory = clt_guard_alloc(sizeof *copy->memory))) {
            clt_free(copy);
            return NULL;
        }
        copy->memory->id = id;
        clt_snapshot_by_id(id, &copy->memory->record);
    }
    clt_memory_retain(copy->memory);
    clt_shadow_set(id, copy, drop_window);
    return clt_window_of(id);
}

struct clt_window *clt_window_of(clt_object_id id)
{
    return clt_shadow_of(id, drop_window);
}

const struct clt_footprint *clt_memory_pending(const struct clt_memory *memory)
{
    if (memory->deferred)
        return memory->deferred->prev;
    const struct clt_footprint *each, *latest = NULL;
    DL_FOREACH (memory->history, each)
        if (!clt_stamp_is_done(each->by.stamp))
            latest = each;
    return latest;
}
