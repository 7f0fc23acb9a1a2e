/* The table of views. A view's id is a number that is never used again. */
#include "wrappers/objects/support/view.h"

#include <utlist.h>

#include "core/alloc.h"
#include "core/hash.h"

/* This many ended views stay in the table, so that using one can still name its object. */
#define ENDED_MAX 1024

struct clt_view {
    clt_object_id object_id;
    clt_object_id shown;
    void *host;
    struct clt_object_state *state; /* of the object shown; NULL once ended */
    struct clt_view *prev, *next;   /* among that state's views, or among the ended */
    UT_hash_handle hh;
};

/* Under the lock. */
static struct clt_view *table;
static struct clt_view *ended;
static size_t ended_count;
static uint64_t created_count;

static struct clt_view *find(clt_object_id object_id)
{
    struct clt_view *view;
    HASH_FIND(hh, table, &object_id, sizeof object_id, view);
    return view;
}

static void end(struct clt_object_state *state, struct clt_view *view)
{
    DL_DELETE(state->views, view);
    view->state = NULL;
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

static void end_all(struct clt_object_state *state)
{
    while (state->views)
        end(state, state->views);
}

clt_object_id clt_view_add(clt_object_id shown, void *host)
{
    struct clt_object_state *state = clt_object_state_of(shown);
    struct clt_view *view = state ? clt_alloc(sizeof *view) : NULL;
    if (!view)
        return 0;
    clt_objects_lock();
    clt_object_id object_id = CLT_TAG_VIEW | ++created_count;
    *view = (struct clt_view){.object_id = object_id, .shown = shown, .host = host, .state = state};
    HASH_ADD(hh, table, object_id, sizeof object_id, view);
    if (view->hh.tbl) {
        DL_APPEND(state->views, view);
        state->end_views = end_all;
    } else {
        clt_free(view);
        object_id = 0;
    }
    clt_objects_unlock();
    return object_id;
}

bool clt_view_open(clt_object *view, void **host)
{
    clt_objects_lock();
    const struct clt_view *found = find(view->generation);
    bool is_open = found && found->state;
    if (found)
        view->generation = found->shown;
    if (is_open && host)
        *host = found->host;
    clt_objects_unlock();
    return is_open;
}

void clt_view_end(clt_object_id object_id)
{
    clt_objects_lock();
    struct clt_view *view = find(object_id);
    if (view && view->state)
        end(view->state, view);
    clt_objects_unlock();
}
