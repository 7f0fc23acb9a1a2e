/* The table of views. A view's generation is a number that is never used again. */
#include "wrappers/objects/support/view.h"

#include <utlist.h>

#include "core/hash.h"
#include "wrappers/objects/support/object.h"

/* This many ended views stay in the table, so that using one can still name its object. */
#define ENDED_MAX 1024

struct clt_view {
    uint64_t generation;
    uint64_t shown;
    void *host;
    struct clt_object_state *side; /* of the object shown; NULL once ended */
    struct clt_view *prev, *next;  /* among that side's views, or among the ended */
    UT_hash_handle hh;
};

/* Under the lock. */
static struct clt_view *table;
static struct clt_view *ended;
static size_t ended_count;
static uint64_t created_count;

static struct clt_view *find(uint64_t generation)
{
    struct clt_view *view;
    HASH_FIND(hh, table, &generation, sizeof generation, view);
    return view;
}

/* The new view's generation, or 0 without memory. */
static uint64_t add(uint64_t shown, void *host)
{
    struct clt_object_state *side = clt_object_state_of(shown);
    struct clt_view *view = side ? clt_alloc(sizeof *view) : NULL;
    if (!view)
        return 0;
    clt_objects_lock();
    uint64_t generation = CLT_TAG_VIEW | ++created_count;
    *view = (struct clt_view){.generation = generation, .shown = shown, .host = host, .side = side};
    HASH_ADD(hh, table, generation, sizeof generation, view);
    if (view->hh.tbl) {
        DL_APPEND(side->views, view);
    } else {
        clt_free(view);
        generation = 0;
    }
    clt_objects_unlock();
    return generation;
}

clt_object clt_view_create(clt_object memory, void *host, const char *call)
{
    if (clt_object_open(&memory, CLT_FN_clGetMemObjectInfo, CLT_INTENT_USE) != CL_SUCCESS)
        return clt_failed();
    if (!host) {
        clt_fail_in(CL_INVALID_HOST_PTR, call, "a view needs host memory, and `host` is NULL");
        return clt_failed();
    }
    memory.generation = add(memory.generation, host);
    if (memory.generation)
        return memory;
    clt_fail_in(CL_OUT_OF_HOST_MEMORY, call, "cltrack ran out of host memory");
    return clt_failed();
}

bool clt_view_open(clt_object *view, void **host)
{
    clt_objects_lock();
    const struct clt_view *found = find(view->generation);
    bool is_open = found && found->side;
    if (found)
        view->generation = found->shown;
    if (is_open && host)
        *host = found->host;
    clt_objects_unlock();
    return is_open;
}

static void end(struct clt_object_state *side, struct clt_view *view)
{
    DL_DELETE(side->views, view);
    view->side = NULL;
    if (ended_count == ENDED_MAX) {
        struct clt_view *oldest = ended;
        DL_DELETE(ended, oldest);
        HASH_DEL(table, oldest);
        clt_free(oldest);
    } else {
        ended_count++;
    }
    DL_APPEND(ended, view);
}

void clt_view_end(uint64_t generation)
{
    clt_objects_lock();
    struct clt_view *view = find(generation);
    if (view && view->side)
        end(view->side, view);
    clt_objects_unlock();
}

void clt_view_end_all(struct clt_object_state *side)
{
    while (side->views)
        end(side, side->views);
}
