/* The library's one set of fork handlers, and the order in which its parts take their turns. */
#ifndef CLT_CORE_FORK_H
#define CLT_CORE_FORK_H

#include <pthread.h>

/* A child resets these from first to last. Before a fork, locks are taken from last to first. */
enum clt_fork_part {
    CLT_FORK_THREADS,
    CLT_FORK_REGISTRY, /* several files, in any order */
    CLT_FORK_CHAINS,
    CLT_FORK_QUARANTINE,
    CLT_FORK_OBJECTS,
    CLT_FORK_PARTS,
};

/* `lock` is held across the fork, and `in_child` runs once it is free again. Either may be NULL. */
struct clt_fork_handler {
    pthread_mutex_t *lock;
    void (*in_child)(void);
    struct clt_fork_handler *next;
};

void clt_fork_register(enum clt_fork_part part, struct clt_fork_handler *handler);

/* Registers at load time, so that the program's own handlers, which come later, may call OpenCL. */
#define CLT_ON_FORK(part, lock, in_child)                                                          \
    __attribute__((constructor(200))) static void register_for_fork(void)                          \
    {                                                                                              \
        static struct clt_fork_handler handler = {lock, in_child, NULL};                           \
        clt_fork_register(part, &handler);                                                         \
    }

#endif
