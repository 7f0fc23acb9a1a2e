/* stale-argument: a kernel is launched with an object that was released since it was given. */
#include "registry/checks/launch.h"

#include "registry/checks/shared_kernel.h"

static void explain(struct clt_cause *cause, const void *facts)
{
    const struct clt_arguments *list = facts;
    if (list->exec_info)
        clt_line_add(&cause->line, "it is among the pointers in the kernel's execution info");
    else if (list->site)
        clt_line_add(&cause->line,
                     "a command buffer does not retain the arguments that it records");
}

/* `list` is the kernel's arguments, or a set of pointers from its execution info. */
static void check_released(struct clt_call call, const struct clt_arguments *list, int index,
                           struct clt_launch *launch)
{
    /* If it died too long ago to recall, it is most likely a buffer. */
    struct clt_suspect suspect = {.object.kind = list->exec_info ? CLT_SVM : CLT_BUFFER,
                                  .id = clt_load(clt_arguments_at(list, (unsigned)index)->id)};
    if (!suspect.id)
        return;
    clt_snapshot_by_id(suspect.id, &suspect.object);
    clt_finding_id id = clt_verdict(&suspect, clt_type_of(suspect.object.kind), CLT_USE_LAUNCHED);
    if (id == CLT_NO_FINDING)
        return;
    struct clt_argument_place place = {launch->label, list->exec_info ? -1 : index};
    if (launch->released < 0)
        launch->released = place.index;
    bool is_stale = id == CLT_FINDING_STALE_ARGUMENT;
    if (!clt_finding_report(call,
                            &(struct clt_misuse){id, &suspect.object, .argument = &place,
                                                 .other_site = is_stale ? clt_load(list->site) : 0,
                                                 .explain = explain, .facts = list}))
        launch->refusal = CL_INVALID_KERNEL_ARGS;
}

struct clt_launch clt_check_arguments_held(struct clt_call call,
                                           const struct clt_arguments *arguments)
{
    struct clt_launch launch = {arguments->label, CL_SUCCESS, -1};
    for (const struct clt_arguments *list = arguments; list;
         list = clt_load_acquire(list->indirect))
        for (int index = 0; (index = clt_arguments_next_released(list, index)) >= 0; index++)
            check_released(call, list, index, &launch);
    return launch;
}

struct clt_launch clt_check_launch(struct clt_call call, const void *kernel,
                                   struct clt_arguments *arguments)
{
    if (!arguments) {
        bool allowed = clt_check_handle(call, kernel, CLT_TYPE_KERNEL, CLT_USE_PASSED);
        return (struct clt_launch){0, allowed ? CL_SUCCESS : CL_INVALID_KERNEL, -1};
    }
    struct clt_launch launch = clt_check_arguments_held(call, arguments);
    if (clt_load(arguments->overwrite.victim) && !clt_check_shared_kernel(call, arguments))
        launch.refusal = CL_INVALID_KERNEL_ARGS;
    clt_arguments_note_launch(arguments);
    return launch;
}
