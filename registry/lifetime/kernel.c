/* Creates kernels, and records the objects that they are given as arguments. */
#include "registry/lifetime/kernel.h"

#include <string.h>

#include "registry/lifetime/create.h"

struct clt_arguments *clt_kernel_look_up(const void *kernel)
{
    struct clt_entry entry = clt_index_find((uintptr_t)kernel);
    if (!clt_entry_is_held(&entry, CLT_TYPE_KERNEL))
        return NULL;
    struct clt_arguments *arguments = clt_load_acquire(entry.record->arguments);
    struct clt_thread_state *self = clt_thread_state_self();
    if (!self || !arguments)
        return NULL;
    self->kernel = (struct clt_cached_kernel){clt_cached_entry(&entry, kernel), arguments};
    return arguments;
}

static void create_kernel(struct clt_call call, const void *kernel, const void *program,
                          const struct clt_arguments *source, clt_ref label)
{
    struct clt_arguments *arguments = clt_arguments_new(source, label);
    struct clt_new_object object = {
        .kind = CLT_KERNEL,
        .key = (uintptr_t)kernel,
        .parent = program,
        .detail = (uintptr_t)arguments,
        .label = label,
    };
    if (!clt_lifetime_create(call, &object))
        clt_arguments_free(arguments);
}

void clt_track_create_kernel(struct clt_call call, const void *kernel, const void *program,
                             const char *name)
{
    if (kernel && clt_thread_state_self())
        create_kernel(call, kernel, program, NULL,
                      name ? clt_ledger_intern(name, strlen(name)) : 0);
}

void clt_track_clone_kernel(struct clt_call call, const void *kernel, const void *source)
{
    struct clt_entry entry = clt_index_find((uintptr_t)source);
    clt_ref program =
        clt_entry_is_held(&entry, CLT_TYPE_KERNEL) ? clt_load(entry.record->parent) : 0;
    const struct clt_arguments *arguments = clt_kernel_arguments(source);
    create_kernel(call, kernel, program ? clt_record_handle(clt_record_at(program)) : NULL,
                  arguments, arguments ? arguments->label : 0);
}

static struct clt_binding refuse_unless(bool allowed, cl_int error)
{
    return (struct clt_binding){.refusal = allowed ? CL_SUCCESS : error};
}

struct clt_binding clt_track_argument_begin(struct clt_call call, const void *kernel,
                                            unsigned index, const void *value, bool is_pointer)
{
    struct clt_arguments *arguments = clt_kernel_arguments(kernel);
    if (clt_unlikely(!arguments))
        return refuse_unless(clt_check_handle(call, kernel, CLT_TYPE_KERNEL, CLT_USE_PASSED),
                             CL_INVALID_KERNEL);

    struct clt_entry entry = value ? clt_index_find((uintptr_t)value) : (struct clt_entry){0};
    bool fits = entry.record && clt_kind_has(clt_load(entry.record->kind),
                                             is_pointer ? CLT_TRAIT_POINTER : CLT_TRAIT_ARGUMENT);
    bool is_object = fits && clt_state_phase(entry.state) == CLT_PHASE_HELD;
    if (clt_unlikely(entry.record && !is_object)) {
        struct clt_argument_place place = {kernel, arguments->label, (int)index};
        if (is_pointer ? !clt_check_pointer(call, value)
                       : !clt_check_set_argument(call, place, value))
            return refuse_unless(false, is_pointer ? CL_INVALID_ARG_VALUE : CL_INVALID_MEM_OBJECT);
        is_object = fits && !is_pointer && clt_state_is_live(entry.state);
    }
    clt_object_id id = is_object    ? clt_id_make(entry.ref, entry.state)
                       : is_pointer ? clt_allocation_around(value).id
                                    : 0;
    if (id)
        clt_record_set_flag(clt_id_record(id), CLT_RECORD_NEEDS_TOMBSTONE);
    return (struct clt_binding){arguments, .id = id};
}
