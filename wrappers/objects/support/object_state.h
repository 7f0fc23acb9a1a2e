/* What the object API keeps beside a record, for as long as the object lives. */
#ifndef CLT_OBJECTS_SUPPORT_OBJECT_STATE_H
#define CLT_OBJECTS_SUPPORT_OBJECT_STATE_H

#include <pthread.h>

#include "registry/api/api_refs.h"
#include "wrappers/objects/support/failure.h"

struct clt_object_state {
    struct clt_attachment attachment;
    uint64_t generation;
    void *host;    /* of a buffer or image; atomic */
    void *details; /* of its class; atomic, and set once */
    void (*free_details)(void *details);

    /* The rest is under the lock. */
    struct clt_failure *failure; /* also read without it, to see that there is none */
    uint64_t culprit;            /* of memory: the queue whose command marked it */
    uint64_t unset;              /* of a kernel: a bit for each argument that failed */
    uint64_t context;            /* of a queue */
    pthread_t claimant;          /* of a queue that is claimed */
    bool is_claimed;
    struct clt_view *views;
    struct clt_object_state *prev, *next;                 /* among the queues that have a context */
    struct clt_object_state *prev_carrier, *next_carrier; /* among those with a failure */
};

/* The object API's one lock. It is never held across a call to the driver or an observer. */
void clt_objects_lock(void);
void clt_objects_unlock(void);

/* Each of these takes the generation of an object that the caller knows to be live. */

static inline struct clt_object_state *clt_object_state_peek(uint64_t generation)
{
    return (struct clt_object_state *)clt_api_attachment(generation);
}

/* Made if need be. NULL without memory, which sets no error. */
struct clt_object_state *clt_object_state_of(uint64_t generation);

cl_int clt_object_state_set_host(uint64_t generation, void *host, enum clt_function function);

static inline void *clt_object_state_details(uint64_t generation)
{
    struct clt_object_state *side = clt_object_state_peek(generation);
    return side ? clt_load_acquire(side->details) : NULL;
}

/*
 * Takes over `details`, and returns those that the object now has: another thread's, if that was
 * first. NULL on failure.
 */
void *clt_object_state_publish(uint64_t generation, void *details, void (*free_details)(void *),
                               enum clt_function function);

/*
 * One thread may wait for a queue that another is releasing, so each claims it first. This waits
 * for the other's claim to end. False if the queue has no side, or this thread has the claim.
 */
bool clt_object_state_claim_queue(uint64_t queue);
void clt_object_state_unclaim_queue(uint64_t queue);

/* Waits for every held queue of `context` that has a side. It goes on after a failure. */
cl_int clt_object_state_finish_queues(uint64_t context);

#endif
