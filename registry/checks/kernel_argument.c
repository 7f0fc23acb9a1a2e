/* A number may happen to equal a handle, so the driver is asked, once, what an argument is. */
#include "registry/checks/kernel_argument.h"

#include "registry/checks/context_mismatch.h"
#include "registry/checks/handles.h"
#include "registry/store/allocations.h"
#include "registry/track.h"

struct declaration {
    enum clt_handle_type type; /* none where any object may be right */
    cl_int invalid;
};

static const struct declaration declarations[] = {
    [CLT_ARGUMENT_UNKNOWN] = {CLT_TYPE_NONE, CL_INVALID_MEM_OBJECT},
    [CLT_ARGUMENT_OBJECT] = {CLT_TYPE_NONE, CL_INVALID_MEM_OBJECT},
    [CLT_ARGUMENT_BUFFER] = {CLT_TYPE_BUFFER, CL_INVALID_MEM_OBJECT},
    [CLT_ARGUMENT_IMAGE] = {CLT_TYPE_IMAGE, CL_INVALID_MEM_OBJECT},
    [CLT_ARGUMENT_PIPE] = {CLT_TYPE_PIPE, CL_INVALID_MEM_OBJECT},
    [CLT_ARGUMENT_SAMPLER] = {CLT_TYPE_SAMPLER, CL_INVALID_SAMPLER},
    [CLT_ARGUMENT_QUEUE] = {CLT_TYPE_QUEUE, CL_INVALID_DEVICE_QUEUE},
};

static clt_argument_probe probe;

void clt_track_set_probe(clt_argument_probe function)
{
    clt_store(probe, function);
}

clt_kinds clt_kinds_taken(enum clt_argument_class class)
{
    if (class == CLT_ARGUMENT_SCALAR)
        return 0;
    /* Built-in kernels have no type for an accelerator, and declare it as something else. */
    return declarations[class].type
               ? clt_type_kinds(declarations[class].type) | CLT_KIND_BIT(CLT_ACCELERATOR)
               : CLT_TRAIT_ARGUMENT;
}

static enum clt_argument_class classify(struct clt_arguments *arguments, unsigned index)
{
    struct clt_argument *slot = clt_arguments_slot(arguments, index, false);
    if (slot && clt_load_acquire(slot->is_classified))
        return clt_load(slot->class);
    /* A recorded launch may outlive the program's reference to its kernel. */
    if (!arguments->kernel || !clt_id_is_held(arguments->kernel))
        return CLT_ARGUMENT_UNKNOWN;
    clt_argument_probe ask = clt_load(probe);
    const void *kernel = clt_record_handle(clt_id_record(arguments->kernel));
    enum clt_argument_class class = ask ? ask(kernel, index) : CLT_ARGUMENT_UNKNOWN;
    if (slot) {
        clt_store(slot->class, (uint8_t)class);
        clt_store(slot->takes, clt_kinds_taken(class));
        clt_store_release(slot->is_classified, true);
    }
    return class;
}

static cl_int check_context(struct clt_call call, const struct clt_arguments *arguments,
                            struct clt_pair pair)
{
    pair.other = arguments->kernel;
    pair.other_name = "the kernel";
    return !pair.other || clt_check_pair(call, &pair) ? CL_SUCCESS : CL_INVALID_CONTEXT;
}

/* `place` is NULL for a pointer in execution info. */
static cl_int check_pointer(struct clt_call call, const struct clt_arguments *arguments,
                            const struct clt_argument_place *place, const void *pointer)
{
    if (!clt_check_pointer(call, pointer, place))
        return place ? CL_INVALID_ARG_VALUE : CL_INVALID_VALUE;
    /* A device that takes any address takes one in another context's allocation too. */
    struct clt_pair pair = {clt_allocation_around(pointer).id, .name = "the allocation",
                            .argument = place, .is_suspected = clt_has_system_pointers()};
    return pair.object ? check_context(call, arguments, pair) : CL_SUCCESS;
}

static void explain_kind(struct clt_cause *cause, const void *facts)
{
    const struct clt_misuse *misuse = facts;
    if (clt_kind_has(misuse->object->kind, CLT_TRAIT_POINTER))
        clt_line_add(&cause->line, "the driver takes this pointer for a handle: set it with %s",
                     misuse->object->kind == CLT_USM ? "clSetKernelArgMemPointerINTEL"
                                                     : "clSetKernelArgSVMPointer");
    else
        clt_line_add(&cause->line, "the kernel declares argument %d as another kind of object",
                     misuse->argument->index);
}

/* The record of a handle, or the allocation that a pointer lies in. A freed one says nothing. */
static bool identify(const void *value, struct clt_suspect *suspect)
{
    if (clt_snapshot_by_key((uintptr_t)value, &suspect->object, &suspect->id) &&
        !clt_kind_has(suspect->object.kind, CLT_TRAIT_POINTER))
        return true;
    suspect->id = clt_has_missed_calls() ? 0 : clt_allocation_around(value).id;
    return suspect->id && clt_snapshot_by_id(suspect->id, &suspect->object);
}

static cl_int check_bytes(struct clt_call call, struct clt_arguments *arguments,
                          const struct clt_argument_place *place, const void *value)
{
    struct clt_suspect suspect = {0};
    if (!identify(value, &suspect))
        return CL_SUCCESS;
    clt_kind kind = suspect.object.kind;
    enum clt_argument_class class = classify(arguments, (unsigned)place->index);
    bool fits = clt_kind_has(kind, clt_kinds_taken(class));
    if (class == CLT_ARGUMENT_SCALAR || (class == CLT_ARGUMENT_UNKNOWN && !fits))
        return CL_SUCCESS;

    enum clt_handle_type declared = declarations[class].type;
    struct clt_misuse misuse = {.object = &suspect.object, .argument = place, .facts = &misuse};
    misuse.expected = fits ? clt_type_of(kind) : declared ? declared : CLT_TYPE_MEM;
    misuse.id = clt_verdict(&suspect, misuse.expected, CLT_USE_PASSED);
    misuse.explain = misuse.id == CLT_FINDING_WRONG_KIND ? explain_kind : NULL;
    /* Bytes that are no handle that we know are not worth a note. */
    if (misuse.id != CLT_NO_FINDING && misuse.id != CLT_FINDING_UNKNOWN_HANDLE &&
        !clt_finding_report(call, &misuse))
        return declarations[class].invalid;
    return fits ? check_context(call, arguments,
                                (struct clt_pair){suspect.id, .name = "the argument",
                                                  .argument = place,
                                                  .is_suspected = class == CLT_ARGUMENT_UNKNOWN})
                : CL_SUCCESS;
}

cl_int clt_check_argument(struct clt_call call, struct clt_arguments *arguments, unsigned index,
                          const void *value, bool is_pointer)
{
    struct clt_argument_place place = {arguments->label, (int)index};
    if (!value)
        return CL_SUCCESS;
    return is_pointer ? check_pointer(call, arguments, &place, value)
                      : check_bytes(call, arguments, &place, value);
}

clt_object_id clt_argument_object(const struct clt_arguments *arguments, unsigned index,
                                  const void *value, bool is_pointer)
{
    if (is_pointer)
        return clt_allocation_around(value).id;
    const struct clt_argument *slot = clt_arguments_at(arguments, index);
    bool is_scalar = slot && clt_load(slot->class) == CLT_ARGUMENT_SCALAR;
    return is_scalar ? 0 : clt_id_of(value, CLT_TRAIT_ARGUMENT);
}

cl_int clt_check_exec_info(struct clt_call call, struct clt_arguments *arguments,
                           struct clt_exec_info info)
{
    cl_int refusal = CL_SUCCESS;
    for (size_t i = 0; i < clt_exec_info_count(info); i++) {
        cl_int error = check_pointer(call, arguments, NULL, clt_handle_at(info.value, i));
        refusal = refusal ? refusal : error;
    }
    return refusal;
}
