/* Takes the lock, and hands each call to the part that its step in the model names. */
#include "registry/commands/follow.h"

#include "registry/commands/enqueue.h"
#include "registry/commands/findings/backlog.h"
#include "registry/commands/findings/conflict.h"
#include "registry/commands/findings/hosted.h"
#include "registry/commands/footprints.h"
#include "registry/commands/recordings.h"
#include "registry/commands/state/guard.h"
#include "registry/commands/state/shadow.h"
#include "registry/commands/waits.h"
#include "registry/store/allocations.h"

/* It counts as set from here, since what it holds back may end before the call returns. */
static void complete(const clt_call_event *call)
{
    clt_object_id id = clt_id_of_handle(clt_argument_meaning(call, CLT_MEANING_SETS_EVENT));
    struct clt_node *gate = clt_shadow_of(id, clt_node_release);
    cl_int status = (cl_int)clt_argument_number(call, CLT_MEANING_SETS_STATUS);
    if (!gate || gate->queue || !gate->unmet || status > CL_COMPLETE)
        return;
    if (status < 0) {
        gate->flags |= CLT_NODE_IS_TERMINATED;
        clt_timeline.is_generous = true;
    }
    clt_node_open(gate);
}

static struct clt_memory *free_allocation(const clt_call_event *call, clt_ref site)
{
    struct clt_footprint free = {.by.site = site};
    if (!clt_footprint_of_free(&free, clt_argument_meaning(call, CLT_MEANING_RELEASES)))
        return NULL;
    if (clt_call_blocks(call))
        return free.memory;
    free.by.context = clt_id_of_ancestor(free.memory->id, CLT_CONTEXT);
    const struct clt_footprint *user = clt_memory_pending(free.memory);
    if (user)
        clt_conflict_note_pair(CLT_CONFLICT_FREED, &free, user, false);
    else if (!clt_clock_follows(NULL, &free.memory->forgotten))
        clt_ledger_note_gap(CLT_GAP_COMMANDS);
    clt_hosted_judge_free(&free);
    return NULL;
}

static struct clt_memory *memory_of(const clt_call_event *call, enum clt_meaning meaning)
{
    const void *handle = clt_argument_meaning(call, meaning);
    const struct clt_window *window = handle ? clt_window_of(clt_id_of_handle(handle)) : NULL;
    return window && clt_id_is_live(window->memory->id) ? window->memory : NULL;
}

static void begin(const struct clt_enqueue *enqueue, enum clt_follow_step step,
                  struct clt_followed *followed)
{
    const clt_call_event *call = enqueue->call;
    switch (step) {
    case CLT_STEP_ENQUEUE:
        followed->node = clt_enqueue_begin(enqueue);
        followed->memory = memory_of(call, CLT_MEANING_UNMAPS_OBJECT);
        break;
    case CLT_STEP_FLUSH:
        clt_enqueue_flush(clt_argument_meaning(call, CLT_MEANING_FLUSHES));
        break;
    case CLT_STEP_SET:
        complete(call);
        break;
    case CLT_STEP_RELEASE:
        followed->memory = memory_of(call, CLT_MEANING_RELEASES);
        break;
    case CLT_STEP_FREE:
        followed->memory = free_allocation(call, enqueue->site);
        break;
    case CLT_STEP_WATCH:
        clt_waits_expect_destructor(
            clt_id_of_handle(clt_argument_meaning(call, CLT_MEANING_WATCHES)));
        break;
    default:
        break;
    }
    if (followed->memory)
        clt_memory_retain(followed->memory);
}

/* The object by which a call lets something unseen order commands, or NULL. */
static const void *unseen_by(const clt_call_event *call, enum clt_follow_step step)
{
    if (step != CLT_STEP_BIND)
        return clt_argument_meaning(call, CLT_MEANING_UNSEEN);
    /* A kernel that is given plain host memory shares it as fine-grained SVM. */
    const void *pointer = clt_argument_meaning(call, CLT_MEANING_BINDS_VALUE);
    return pointer && !clt_allocation_around(pointer).id
               ? clt_argument_meaning(call, CLT_MEANING_BINDS_KERNEL)
               : NULL;
}

bool clt_follow_enter(struct clt_call call, const clt_call_event *arguments,
                      struct clt_followed *followed)
{
    const struct clt_signature *signature = &clt_signatures[call.function];
    *followed = (struct clt_followed){.ledger = clt_load(clt_ledger_serial)};
    struct clt_wait_list waits = clt_call_wait_list(arguments);
    const cl_event *event = waits.count ? clt_argument_meaning(arguments, CLT_MEANING_EVENT) : NULL;
    if (((uintptr_t)event - (uintptr_t)waits.events) / sizeof(cl_event) < waits.count && event)
        followed->overwritten = *event;

    enum clt_follow_step step = signature->step;
    const void *unseen = unseen_by(arguments, step);
    bool has_work =
        step == CLT_STEP_ENQUEUE ? clt_enqueue_needs_begin(signature) : step >= CLT_STEP_FLUSH;
    if (!has_work && !unseen)
        return true;
    bool has_site = step == CLT_STEP_ENQUEUE || step == CLT_STEP_FREE;
    struct clt_enqueue enqueue = {arguments, has_site ? clt_call_site(call) : 0,
                                  followed->overwritten};
    if (!clt_guard_enter())
        return true;
    if (unseen)
        clt_shadow_doubt(clt_id_of_handle(unseen));
    begin(&enqueue, step, followed);
    /* What a user event has let go is not this call's fault, and a command is already placed. */
    return clt_conflicts_report() || step != CLT_STEP_FREE;
}

static void let_go(struct clt_memory *memory, enum clt_follow_step step, clt_ref site,
                   cl_int status)
{
    if (step == CLT_STEP_FREE && status == CL_SUCCESS)
        clt_waits_learn(&memory->users, (struct clt_stamp){0}, site);
    else if (!clt_id_is_live(memory->id))
        clt_backlog_hold(memory, site);
    clt_memory_release(memory);
}

void clt_follow_exit(struct clt_call call, const clt_call_event *arguments, cl_int status,
                     struct clt_followed *followed)
{
    enum clt_follow_step step = clt_signatures[call.function].step;
    bool has_work = step == CLT_STEP_ENQUEUE || followed->memory ||
                    (status == CL_SUCCESS && (step == CLT_STEP_POLL || step == CLT_STEP_RECORD));
    if (!has_work || !clt_thread_state_self() || followed->ledger != clt_load(clt_ledger_serial))
        return;
    struct clt_enqueue enqueue = {arguments, clt_call_capture(call), followed->overwritten};
    if (!clt_guard_enter())
        return;
    if (step == CLT_STEP_ENQUEUE)
        clt_enqueue_end(&enqueue, followed->node, status);
    else if (step == CLT_STEP_POLL)
        clt_waits_poll(arguments, enqueue.site);
    else if (step == CLT_STEP_RECORD)
        clt_recordings_add(arguments, enqueue.site);
    if (followed->memory)
        let_go(followed->memory, step, enqueue.site, status);
    clt_conflicts_report();
}

void clt_follow_callback(unsigned function, clt_object_id object, clt_ref site, cl_int status)
{
    if (!clt_guard_enter())
        return;
    clt_waits_call_back(function, object, site, status);
    clt_conflicts_report();
}
