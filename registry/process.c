/* The registry's life in a process: start, fork and exit. */
#include "registry/process.h"

#include <cltrack/registry.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "config.h"
#include "core/alloc.h"
#include "core/channel/channel.h"
#include "core/fence.h"
#include "core/fork.h"
#include "core/log.h"
#include "core/options/options.h"
#include "observers/plugins/startup.h"
#include "registry/checks/finding.h"
#include "registry/lifetime/lifetime.h"
#include "registry/notify.h"
#include "registry/store/children.h"
#include "registry/store/details.h"
#include "registry/store/pool.h"
#include "registry/store/usage.h"

enum status {
    NOT_STARTED,
    TRACKING,
    NO_MEMORY,
};

static struct clt_summary stand_in = {.epoch = 1};
struct clt_summary *clt_summary = &stand_in;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static enum status status;
static bool offline;
static bool forked;

/* Most children only exec, so all that can wait is left to restart_after_fork. */
static void after_fork(void)
{
    pthread_mutex_init(&lock, NULL);
    /* The epoch carries over, so that the parent's marks still mean the same. */
    stand_in = (struct clt_summary){.epoch = clt_load(clt_summary->epoch)};
    clt_summary = &stand_in;
    status = NOT_STARTED;
    forked = true;
    clt_index_after_fork();
    clt_usage_after_fork();
    clt_ledger_abandon(CLT_GAPS_HIDING_CALLS);
    clt_stack_after_fork();
}

static void restart_after_fork(void)
{
    clt_pool_after_fork();
    clt_lifetime_after_fork();
    clt_details_after_fork();
    clt_family_after_fork();
    clt_finding_after_fork();
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

static enum status open_registry(void)
{
    if (forked)
        restart_after_fork();
    if (!offline) {
        clt_options_load();
        clt_alloc_fail_at(clt_options.fail_alloc);
    }
    clt_fence_init();
    clt_stack_set_depth(clt_options.stack_depth);

    /* Tried twice, since all tracking hangs on it. */
    clt_ref root =
        clt_ledger_open(CLT_LEDGER_VERSION) ? clt_ledger_alloc_lines(sizeof *clt_summary) : 0;
    if (!root && !(root = clt_ledger_alloc_lines(sizeof *clt_summary))) {
        clt_log("there is no memory for the ledger, so this process is not tracked and the report "
                "is incomplete");
        return NO_MEMORY;
    }
    struct clt_summary *summary = clt_ledger_at(root);
    summary->epoch = clt_load(stand_in.epoch);
    clt_store_release(clt_summary, summary);
    clt_store_release(clt_ledger->root, root);
    if (!offline)
        clt_channel_open();
    return TRACKING;
}

bool clt_process_start(void)
{
    if (clt_load_acquire(status) == NOT_STARTED) {
        int cancellation;
        pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
        pthread_mutex_lock(&lock);
        bool opens = status == NOT_STARTED;
        if (opens)
            clt_store_release(status, open_registry());
        pthread_mutex_unlock(&lock);
        /* Outside the lock: a plug-in may call OpenCL, and dlopen takes a lock of its own. */
        if (opens && !offline)
            clt_notify_start();
        pthread_setcancelstate(cancellation, NULL);
    }
    return clt_process_is_tracking();
}

bool clt_process_is_tracking(void)
{
    return clt_load_acquire(status) == TRACKING;
}

bool clt_process_is_offline(void)
{
    return offline;
}

void clt_track_start(void)
{
    clt_process_start();
    clt_await_plugins();
}

void clt_track_start_offline(void)
{
    offline = true;
    clt_process_start();
}

/* When no report could be written, says what can be told without one. */
static long summarize_plainly(void)
{
    size_t leaks = clt_each_held_since(CLT_MARK_START, NULL, NULL);
    size_t misuses = clt_finding_error_count();
    clt_log(
        "%zu objects leaked and %zu misuses, leak suppressions not applied. The report could not "
        "be written: check that bin/cltrack is installed with the library, and that the "
        "process's limits let it run",
        leaks, misuses);
    if (clt_load(clt_ledger->gaps) & CLT_GAP_MEMORY)
        clt_log("those counts are incomplete: the tracker ran out of memory");
    return (long)(leaks + misuses);
}

static void finish(int exit_status, void *unused)
{
    (void)unused;
    /* The pid differs in a child that was made without the fork handlers. */
    if (!clt_process_is_tracking() || offline || clt_ledger->pid != getpid())
        return;
    clt_notify_exit();
    clt_store_release(clt_ledger->exited, 1);
    long errors = clt_channel_finish();
    if (errors < 0)
        errors = summarize_plainly();
    /* From here exit() still runs the remaining handlers and flushes stdio. */
    if (errors > 0 && (exit_status & 0xff) == 0 && clt_options.exitcode > 0)
        exit(clt_options.exitcode);
}

/* A handler registered by an ELF destructor runs after every other handler and destructor. */
__attribute__((destructor)) static void arm_finish(void)
{
    on_exit(finish, NULL);
}

const char *clt_version(void)
{
    return CLT_VERSION_TEXT;
}
