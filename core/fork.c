/* Runs the parts' fork handlers in one fixed order. */
#include "core/fork.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/lock.h"

struct clt_fork_mark clt_fork_mark;

static struct clt_fork_handler *handlers[CLT_FORK_PARTS];

void clt_fork_register(enum clt_fork_part part, struct clt_fork_handler *handler)
{
    handler->next = handlers[part];
    handlers[part] = handler;
}

static void hold_all(bool is_held)
{
    for (int part = CLT_FORK_PARTS - 1; part >= 0; part--)
        for (const struct clt_fork_handler *each = handlers[part]; each; each = each->next)
            if (each->hold)
                each->hold(is_held);
}

static bool is_holding;

static void before_fork(void)
{
    clt_fork_notice();
    hold_all(true);
    clt_store(is_holding, true);
}

static void let_go(void)
{
    if (clt_exchange(is_holding, false))
        hold_all(false);
}

void clt_fork_settle(void)
{
    pid_t pid = getpid();
    if (clt_exchange(clt_fork_mark.pid, pid) == pid) {
        for (unsigned tries = 0; !clt_fork_is_settled() && clt_back_off(&tries);)
            continue;
        return;
    }
    let_go();
    for (int part = 0; part < CLT_FORK_PARTS; part++)
        for (const struct clt_fork_handler *each = handlers[part]; each; each = each->next)
            each->in_child();
    clt_store_release(clt_fork_mark.is_settled, true);
}

/* A kernel before 4.14 wipes nothing. Then only the pid tells, and only in the handler. */
__attribute__((constructor(101))) static void set_handlers(void)
{
    clt_fork_mark.pid = getpid();
    clt_fork_mark.is_settled = true;
    int saved_errno = errno;
    madvise(&clt_fork_mark, sizeof clt_fork_mark, MADV_WIPEONFORK);
    errno = saved_errno;
    pthread_atfork(before_fork, let_go, clt_fork_settle);
}
