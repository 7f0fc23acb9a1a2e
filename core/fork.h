/*
 * The library's one set of fork handlers, and the order in which its parts take their turns.
 *
 * A child may call OpenCL before any handler of ours has run: from a handler that the program
 * registered earlier, or after _Fork or a bare system call. So the kernel wipes a mark in the
 * child, and whatever is about to write the ledger looks at that first.
 */
#ifndef CLT_CORE_FORK_H
#define CLT_CORE_FORK_H

#include <sys/types.h>

#include "core/atomic.h"

/* A child resets these from first to last. Before a fork, they are held from last to first. */
enum clt_fork_part {
    CLT_FORK_MEMORY,
    CLT_FORK_THREADS,
    CLT_FORK_LINKER,
    CLT_FORK_REGISTRY, /* several files, in any order */
    CLT_FORK_CHAINS,
    CLT_FORK_QUARANTINE,
    CLT_FORK_OBJECTS,
    CLT_FORK_PARTS,
};

/*
 * `hold`, which may be NULL, gets true before a fork and false after it. `in_child`
 * cannot count on it, and must reset every lock of its part.
 */
struct clt_fork_handler {
    void (*hold)(bool is_held);
    void (*in_child)(void);
    struct clt_fork_handler *next;
};

void clt_fork_register(enum clt_fork_part part, struct clt_fork_handler *handler);

#define CLT_ON_FORK(part, hold, in_child)                                                          \
    __attribute__((constructor(200))) static void register_for_fork(void)                          \
    {                                                                                              \
        static struct clt_fork_handler handler = {hold, in_child, NULL};                           \
        clt_fork_register(part, &handler);                                                         \
    }

/* No page is larger. Valgrind cannot read the symbols of a file that is aligned to more than one.
 */
#ifdef __x86_64__
#define CLT_PAGE_MAX 4096
#else
#define CLT_PAGE_MAX 65536
#endif

extern CLT_HIDDEN struct clt_fork_mark {
    bool is_settled; /* the parts' state is this process's own */
    pid_t pid;       /* of the process that has begun to settle it */
} __attribute__((aligned(CLT_PAGE_MAX))) clt_fork_mark;

static inline bool clt_fork_is_settled(void)
{
    return clt_likely(clt_load_acquire(clt_fork_mark.is_settled));
}

CLT_COLD void clt_fork_settle(void);

/* In a child whose handlers have not run, runs them. */
static inline void clt_fork_notice(void)
{
    if (!clt_fork_is_settled())
        clt_fork_settle();
}

#endif
