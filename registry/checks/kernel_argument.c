/* A number may happen to equal a handle, so the driver is asked what the argument is. */
#include "registry/checks/kernel_argument.h"

#include "registry/track.h"

static clt_argument_probe probe;

void clt_track_set_probe(clt_argument_probe function)
{
    clt_store(probe, function);
}

static enum clt_argument_class classify(struct clt_argument_place place)
{
    clt_argument_probe ask = clt_load(probe);
    return ask ? ask(place.kernel, (unsigned)place.index) : CLT_ARGUMENT_UNKNOWN;
}

bool clt_check_set_argument(struct clt_call call, struct clt_argument_place place,
                            const void *value)
{
    struct clt_suspect suspect = {0};
    if (!clt_snapshot_by_key((uintptr_t)value, &suspect.object, &suspect.id) ||
        clt_kind_has(suspect.object.kind, CLT_TRAIT_POINTER))
        return true;
    bool fits = clt_kind_has(suspect.object.kind, CLT_TRAIT_ARGUMENT);
    enum clt_handle_type type = fits ? clt_type_of(suspect.object.kind) : CLT_TYPE_MEM;
    clt_finding_id id = clt_verdict(&suspect, type, CLT_USE_PASSED);
    /* Bytes that are no handle that we know are not worth a note. */
    if (id == CLT_NO_FINDING || id == CLT_FINDING_UNKNOWN_HANDLE)
        return true;
    enum clt_argument_class class = classify(place);
    return class == CLT_ARGUMENT_SCALAR || (!fits && class != CLT_ARGUMENT_OBJECT) ||
           clt_finding_report(call, &(struct clt_misuse){id, &suspect.object, .expected = type,
                                                         .argument = &place});
}

/* It clears an argument that turns out to be a number. */
static void check_released(struct clt_call call, struct clt_argument_place place,
                           struct clt_argument *argument, struct clt_launch *launch)
{
    /* If it died too long ago to recall, it is most likely a buffer. */
    struct clt_suspect suspect = {.object.kind = CLT_BUFFER, .id = clt_load(argument->id)};
    clt_snapshot_by_id(suspect.id, &suspect.object);
    clt_finding_id id = clt_verdict(&suspect, clt_type_of(suspect.object.kind), CLT_USE_LAUNCHED);
    if (id == CLT_NO_FINDING)
        return;
    if (!clt_kind_has(suspect.object.kind, CLT_TRAIT_POINTER) &&
        classify(place) == CLT_ARGUMENT_SCALAR) {
        clt_argument_set(argument, 0);
        return;
    }
    if (launch->released < 0)
        launch->released = place.index;
    if (!clt_finding_report(call, &(struct clt_misuse){id, &suspect.object, .argument = &place}))
        launch->refusal = CL_INVALID_KERNEL_ARGS;
}

struct clt_launch clt_check_launch(struct clt_call call, const void *kernel,
                                   struct clt_arguments *arguments)
{
    if (!arguments) {
        bool allowed = clt_check_handle(call, kernel, CLT_TYPE_KERNEL, CLT_USE_PASSED);
        return (struct clt_launch){0, allowed ? CL_SUCCESS : CL_INVALID_KERNEL, -1};
    }
    struct clt_launch launch = {arguments->label, CL_SUCCESS, -1};
    for (int index = 0; (index = clt_arguments_next_released(arguments, index)) >= 0; index++)
        check_released(call, (struct clt_argument_place){kernel, arguments->label, index},
                       clt_arguments_at(arguments, (unsigned)index), &launch);
    return launch;
}
