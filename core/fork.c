/* Runs the parts' fork handlers in one fixed order. */
#include "core/fork.h"

static struct {
    pthread_mutex_t *lock;
    void (*in_child)(void);
} parts[CLT_FORK_PARTS];

void clt_fork_register(enum clt_fork_part part, pthread_mutex_t *lock, void (*in_child)(void))
{
    parts[part].lock = lock;
    parts[part].in_child = in_child;
}

static void lock_all(void)
{
    for (int part = CLT_FORK_PARTS - 1; part >= 0; part--)
        if (parts[part].lock)
            pthread_mutex_lock(parts[part].lock);
}

static void unlock_all(void)
{
    for (int part = 0; part < CLT_FORK_PARTS; part++)
        if (parts[part].lock)
            pthread_mutex_unlock(parts[part].lock);
}

static void reset_all(void)
{
    unlock_all();
    for (int part = 0; part < CLT_FORK_PARTS; part++)
        if (parts[part].in_child)
            parts[part].in_child();
}

/* After the parts' constructors, which CLT_ON_FORK gives an earlier priority. */
__attribute__((constructor)) static void set_handlers(void)
{
    pthread_atfork(lock_all, unlock_all, reset_all);
}
