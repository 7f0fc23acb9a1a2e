/* What the object API keeps beside a record, for as long as the object lives. */
#ifndef CLT_OBJECTS_SUPPORT_OBJECT_STATE_H
#define CLT_OBJECTS_SUPPORT_OBJECT_STATE_H

#include "wrappers/objects/support/failure.h"
#include "wrappers/objects/support/lock.h"
#include "wrappers/objects/support/record.h"

struct clt_object_state {
    struct clt_attachment attachment;
    clt_object_id object_id;
    void *host;    /* of a buffer or image; atomic */
    void *details; /* of its class; atomic, and set once */
    void (*free_details)(void *details);
    uint32_t retained_at; /* the mark at which the API's references began with a retain; atomic */

    /* The rest is under the lock. */
    struct clt_failure *failure; /* its sticky error; read unlocked to see that there is none */
    clt_object_id culprit;       /* of memory: the queue whose command marked it */
    uint64_t unset;              /* of a kernel: a bit for each argument that failed */
    clt_object_id context;       /* of a queue */
    pthread_t claimant;          /* of a queue that is claimed */
    bool is_claimed;
    struct clt_view *views;
    /* Set with `failure` and `views`, and called under the lock when the object is destroyed. */
    void (*forget_failure)(struct clt_object_state *state);
    void (*end_views)(struct clt_object_state *state);
    struct clt_object_state *prev, *next;               /* among the queues that have a context */
    struct clt_object_state *prev_marked, *next_marked; /* among those with a sticky error */
};

/* Each of these takes the id of an object that the caller knows to be live. */

static inline struct clt_object_state *clt_object_state_peek(clt_object_id object_id)
{
    return (struct clt_object_state *)clt_api_attachment(object_id);
}

/* Made if need be. NULL without memory, which sets no error. */
struct clt_object_state *clt_object_state_of(clt_object_id object_id);

cl_int clt_object_state_set_host(clt_object_id object_id, void *host, enum clt_function function);

static inline void *clt_object_state_details(clt_object_id object_id)
{
    struct clt_object_state *state = clt_object_state_peek(object_id);
    return state ? clt_load_acquire(state->details) : NULL;
}

/*
 * Takes over `details`, and returns those that the object now has: another thread's, if that was
 * first. NULL on failure.
 */
void *clt_object_state_publish(clt_object_id object_id, void *details, void (*free_details)(void *),
                               enum clt_function function);

/*
 * One thread may wait for a queue that another is releasing, so each claims it first. This waits
 * for the other's claim to end. False if the queue has no state, or this thread has the claim.
 */
bool clt_object_state_claim_queue(clt_object_id queue);
void clt_object_state_unclaim_queue(clt_object_id queue);

/* Waits for every held queue of `context` that has a state. It goes on after a failure. */
cl_int clt_object_state_finish_queues(clt_object_id context);

#endif
