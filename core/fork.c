/* Runs the parts' fork handlers in one fixed order. */
#include "core/fork.h"

static struct clt_fork_handler *handlers[CLT_FORK_PARTS];

void clt_fork_register(enum clt_fork_part part, struct clt_fork_handler *handler)
{
    handler->next = handlers[part];
    handlers[part] = handler;
}

static void each_lock(int (*operation)(pthread_mutex_t *))
{
    for (int part = CLT_FORK_PARTS - 1; part >= 0; part--)
        for (const struct clt_fork_handler *each = handlers[part]; each; each = each->next)
            if (each->lock)
                operation(each->lock);
}

static void lock_all(void)
{
    each_lock(pthread_mutex_lock);
}

static void unlock_all(void)
{
    each_lock(pthread_mutex_unlock);
}

static void reset_all(void)
{
    unlock_all();
    for (int part = 0; part < CLT_FORK_PARTS; part++)
        for (const struct clt_fork_handler *each = handlers[part]; each; each = each->next)
            if (each->in_child)
                each->in_child();
}

/* After the parts' constructors, which CLT_ON_FORK gives an earlier priority. */
__attribute__((constructor)) static void set_handlers(void)
{
    pthread_atfork(lock_all, unlock_all, reset_all);
}
