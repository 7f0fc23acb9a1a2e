/* Where it is unclear how much a wait proves, it counts for more, which can only hide a finding. */
#include "registry/commands/waits.h"

#include "core/hash.h"
#include "registry/commands/findings/backlog.h"
#include "registry/commands/findings/sources.h"
#include "registry/commands/flushes.h"
#include "registry/commands/recordings.h"
#include "registry/commands/state/guard.h"
#include "registry/commands/state/shadow.h"

enum {
    COMMAND_BUFFER_STATE = 0x1297,
    COMMAND_BUFFER_STATE_EXECUTABLE = 1,
};

struct destructor {
    clt_object_id id;
    struct clt_memory *memory;
    UT_hash_handle hh;
};

static struct destructor *destructors;

static void after_fork(void)
{
    destructors = NULL;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

static void settle(uint64_t were_pending, clt_ref site)
{
    if (clt_timeline.pending != were_pending) {
        clt_sources_settle(site);
        clt_backlog_settle();
    }
}

void clt_waits_learn(const struct clt_clock *clock, struct clt_stamp running, clt_ref site)
{
    uint64_t pending = clt_timeline.pending;
    clt_timeline_learn(clock, running);
    settle(pending, site);
}

static void learn_status(const struct clt_node *node, cl_int status, clt_ref site)
{
    /* A command that runs has all before it behind it. */
    if (status <= CL_RUNNING)
        clt_waits_learn(&node->clock, status == CL_RUNNING ? node->by.stamp : (struct clt_stamp){0},
                        site);
    clt_timeline.is_generous |= status < 0;
}

void clt_waits_poll(const clt_call_event *call, clt_ref site)
{
    const void *object = clt_argument_meaning(call, CLT_MEANING_POLLS_OBJECT);
    const void *answer = clt_argument_meaning(call, CLT_MEANING_POLLS_ANSWER);
    cl_uint name = (cl_uint)clt_argument_number(call, CLT_MEANING_POLLS_NAME);
    const struct clt_node *node = name == COMMAND_BUFFER_STATE
                                      ? clt_recordings_latest(object)
                                      : clt_shadow_of(clt_id_of_handle(object), clt_node_release);
    if (!node || !answer)
        return;
    if (name == CL_EVENT_COMMAND_EXECUTION_STATUS) {
        clt_flushes_poll(node, site);
        learn_status(node, (cl_int)clt_load_element(answer, sizeof(cl_int), 0), site);
    } else if (name >= CL_PROFILING_COMMAND_QUEUED && name <= CL_PROFILING_COMMAND_COMPLETE) {
        /* Some drivers give the earlier times of a command that has not ended. */
        if (name < CL_PROFILING_COMMAND_END && !clt_clock_follows(NULL, &node->clock))
            clt_sources_expect_guess();
        learn_status(node, CL_COMPLETE, site);
    } else if (name == COMMAND_BUFFER_STATE &&
               clt_load_element(answer, sizeof(cl_uint), 0) == COMMAND_BUFFER_STATE_EXECUTABLE) {
        /* Only older versions of the extension have a state for one that is pending. */
        clt_sources_expect_guess();
        learn_status(node, CL_COMPLETE, site);
    }
}

void clt_waits_expect_destructor(clt_object_id id)
{
    const struct clt_window *window = clt_window_of(id);
    struct destructor *destructor;
    HASH_FIND(hh, destructors, &id, sizeof id, destructor);
    if (!window || destructor || !(destructor = clt_guard_alloc(sizeof *destructor)))
        return;
    destructor->id = id;
    destructor->memory = clt_memory_retain(window->memory);
    HASH_ADD(hh, destructors, id, sizeof id, destructor);
    if (!destructor->hh.tbl)
        clt_guard_stop(CLT_GAP_MEMORY);
}

static void learn_destruction(clt_object_id id, clt_ref site)
{
    struct destructor *destructor;
    HASH_FIND(hh, destructors, &id, sizeof id, destructor);
    if (!destructor) {
        uint64_t pending = clt_timeline.pending;
        clt_timeline_end_context(id);
        settle(pending, site);
        return;
    }
    /* The users of a part are not told from those of the whole. */
    struct clt_memory *memory = destructor->memory;
    if (memory->id != id && !clt_memory_is_idle(memory))
        clt_sources_expect_guess();
    clt_waits_learn(&memory->users, (struct clt_stamp){0}, site);
    HASH_DEL(destructors, destructor);
    clt_memory_release(memory);
    clt_free(destructor);
}

void clt_waits_call_back(unsigned function, clt_object_id object, clt_ref site, cl_int status)
{
    const struct clt_node *event = clt_shadow_of(object, clt_node_release);
    const struct clt_queue_order *queue = clt_shadow_of(object, clt_queue_order_release);
    if (event) {
        learn_status(event, status, site);
    } else if (queue) {
        /* Which of the queue's frees calls back is not known. */
        clt_sources_expect_guess();
        clt_waits_learn(&queue->freeing, (struct clt_stamp){0}, site);
    } else if (object && clt_signatures[function].offsets[CLT_MEANING_WATCHES]) {
        learn_destruction(object, site);
    }
}
