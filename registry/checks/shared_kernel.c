/*
 * A set counts until the next launch, by any thread. So a lock around the sets and their launch
 * leaves nothing to overwrite. A thread that goes on to another round has taken the kernel over.
 */
#include "registry/checks/shared_kernel.h"

void clt_kernel_changes_hands(struct clt_call call, struct clt_arguments *arguments, unsigned index,
                              clt_object_id id)
{
    struct clt_overwrite *overwrite = &arguments->overwrite;
    const struct clt_argument *slot = clt_arguments_at(arguments, index);
    uint32_t self = clt_thread_current->id, setter = clt_load(slot->setter);
    if (clt_load(overwrite->victim) == self && clt_load(overwrite->index) == index)
        clt_store(overwrite->victim, 0);
    if (!(clt_load(arguments->unlaunched) & clt_argument_bit(index)) ||
        (id && id == clt_load(slot->id)) || clt_load(overwrite->victim) == setter)
        return;
    clt_store(overwrite->changer, self);
    clt_store(overwrite->index, index);
    clt_store(overwrite->site, clt_call_site(call));
    clt_store(overwrite->was_launched, false);
    clt_store_release(overwrite->victim, setter);
}

static void explain(struct clt_cause *cause, const void *facts)
{
    const struct clt_overwrite *overwrite = facts;
    clt_line_add(&cause->line,
                 "this thread set argument %u, and thread %u set it again before the launch",
                 clt_load(overwrite->index), clt_load(overwrite->changer));
}

static bool has_unlaunched_set(const struct clt_arguments *arguments, uint32_t thread)
{
    const struct clt_argument *slot;
    for (unsigned index = 0; (slot = clt_arguments_at(arguments, index)); index++)
        if (clt_load(arguments->unlaunched) & clt_argument_bit(index) &&
            clt_load(slot->setter) == thread)
            return true;
    return false;
}

bool clt_check_shared_kernel(struct clt_call call, struct clt_arguments *arguments)
{
    struct clt_overwrite *overwrite = &arguments->overwrite;
    uint32_t self = clt_thread_current->id;
    if (self != clt_load_acquire(overwrite->victim)) {
        if (self == clt_load(overwrite->changer) && clt_exchange(overwrite->was_launched, true))
            clt_store(overwrite->victim, 0);
        return true;
    }
    clt_store(overwrite->victim, 0);
    struct clt_record kernel;
    if ((clt_load(overwrite->was_launched) && has_unlaunched_set(arguments, self)) ||
        !clt_snapshot_by_id(arguments->kernel, &kernel))
        return true;
    struct clt_argument_place place = {arguments->label, (int)clt_load(overwrite->index)};
    return clt_finding_report(call, &(struct clt_misuse){CLT_FINDING_SHARED_KERNEL, &kernel,
                                                         .argument = &place,
                                                         .other_site = clt_load(overwrite->site),
                                                         .explain = explain, .facts = overwrite});
}
