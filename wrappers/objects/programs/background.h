/* The threads of builds that do not block, and waiting for them. */
#ifndef CLT_OBJECTS_PROGRAMS_BACKGROUND_H
#define CLT_OBJECTS_PROGRAMS_BACKGROUND_H

#include "wrappers/objects/support/object.h"

struct clt_background_job {
    clt_object_id program;
    void (*build)(struct clt_background_job *job);
    void (*end)(struct clt_background_job *job); /* calls back */

    /* The rest is under the lock, and starts as zeroes. */
    bool is_built;
    pthread_t thread;
    struct clt_background_job *next;
};

/*
 * Runs `build` and then `end` on a new thread, or on this one if there can be none. It takes over
 * `job`, which is from clt_alloc.
 */
void clt_background_start(struct clt_background_job *job, bool may_use_thread);

/* Checks a value from the user, and waits until any build of it is over. */
cl_int clt_program_settle(clt_program program, enum clt_function function);

/* The same, and fails if that build did. */
cl_int clt_program_use(clt_program program, enum clt_function function);

#endif
