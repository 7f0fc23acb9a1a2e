/* Opens the ledger and loads the plug-ins, at the first call of a process or of a forked child. */
#include "registry/process.h"

#include <cltrack/configure.h>
#include <cltrack/registry.h>
#include <pthread.h>

#include "config.h"
#include "core/alloc.h"
#include "core/channel/channel.h"
#include "core/fence.h"
#include "core/fork.h"
#include "core/ledger/ledger.h"
#include "core/lock.h"
#include "core/log.h"
#include "core/options/options.h"
#include "core/stack/runtimes.h"
#include "core/stack/stack.h"
#include "observers/events.h"
#include "observers/plugins/startup.h"
#include "registry/plain_lines.h"

enum status {
    NOT_STARTED,
    TRACKING,
    NO_MEMORY,
};

static struct clt_summary stand_in = {.epoch = 1};
struct clt_summary *clt_summary = &stand_in;

static struct clt_mutex lock;
static enum status status;

/* Most children only exec, so a new ledger waits for the first call. */
static void after_fork(void)
{
    lock = (struct clt_mutex){0};
    /* The epoch carries over, so that the parent's marks still mean the same. */
    stand_in = (struct clt_summary){.epoch = clt_load(clt_summary->epoch)};
    clt_summary = &stand_in;
    status = NOT_STARTED;
    clt_ledger_abandon(CLT_GAPS_HIDING_CALLS);
    clt_stack_after_fork();
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

static enum status open_registry(void)
{
    clt_options_load(clt_channel_has_command());
    clt_alloc_fail_at(clt_options.fail_alloc);
    clt_sandbox_assume(clt_options.sandbox);
    clt_fence_init();
    clt_stack_set_depth(clt_options.stack_depth);
    if (clt_options.runtime_frames)
        clt_runtimes_enable(CLT_GAP_RUNTIME);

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
    summary->checks = (uint8_t)clt_options.checks;
    clt_store_release(clt_summary, summary);
    clt_store_release(clt_ledger->root, root);
    clt_channel_open(clt_plain_print_misuse);
    return TRACKING;
}

bool clt_process_start(void)
{
    clt_fork_notice();
    if (clt_load_acquire(status) == NOT_STARTED) {
        int cancellation;
        pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
        clt_mutex_lock(&lock);
        bool opens = status == NOT_STARTED;
        if (opens)
            clt_store_release(status, open_registry());
        clt_mutex_unlock(&lock);
        /* Outside the lock: a plug-in may call OpenCL, and dlopen takes a lock of its own. */
        if (opens) {
            clt_load_plugins();
            clt_event_emit_process(CLT_EVENT_PROCESS_START);
        }
        pthread_setcancelstate(cancellation, NULL);
    }
    return clt_process_is_tracking();
}

bool clt_process_is_tracking(void)
{
    return clt_load_acquire(status) == TRACKING;
}

int clt_configure(const char *options)
{
    clt_fork_notice();
    clt_mutex_lock(&lock);
    int error = clt_options_add(options, clt_channel_has_command());
    clt_mutex_unlock(&lock);
    return error;
}

const char *clt_version(void)
{
    return CLT_VERSION_TEXT;
}
