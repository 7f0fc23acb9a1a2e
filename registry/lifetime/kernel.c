/* Creates kernels, and records the objects that they are given as arguments. */
#include "registry/lifetime/kernel.h"

#include <string.h>

#include "registry/checks/handles.h"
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
    *clt_kernel_place(self, kernel) =
        (struct clt_cached_kernel){clt_cached_entry(&entry, kernel), arguments};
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
    if (!clt_lifetime_create(call, &object)) {
        clt_arguments_free(arguments);
    } else if (arguments) {
        arguments->kernel = clt_id_of(kernel, CLT_KIND_BIT(CLT_KERNEL));
        arguments->context = clt_record_ancestor(clt_id_ref(arguments->kernel), CLT_CONTEXT);
    }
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
    const struct clt_arguments *arguments = clt_kernel_look_up(source);
    create_kernel(call, kernel, program ? clt_record_handle(clt_record_at(program)) : NULL,
                  arguments, arguments ? arguments->label : 0);
}

struct clt_binding clt_bind_checked(struct clt_call call, struct clt_arguments *arguments,
                                    unsigned index, const void *value, bool is_pointer)
{
    cl_int refusal = clt_check_argument(call, arguments, index, value, is_pointer);
    if (refusal)
        return (struct clt_binding){.refusal = refusal};
    clt_object_id id = clt_argument_object(arguments, index, value, is_pointer);
    if (id && !clt_argument_suits(arguments, index, clt_id_record(id), id, is_pointer))
        clt_store(arguments->had_fault, true);
    return (struct clt_binding){arguments, .id = id};
}

struct clt_binding clt_bind_unknown(struct clt_call call, const void *kernel)
{
    bool allowed = clt_check_handle(call, kernel, CLT_TYPE_KERNEL, CLT_USE_PASSED);
    return (struct clt_binding){.refusal = allowed ? CL_SUCCESS : CL_INVALID_KERNEL};
}

void clt_track_exec_info(struct clt_call call, struct clt_arguments *arguments,
                         struct clt_exec_info info)
{
    uint32_t name = clt_exec_info_set(info);
    struct clt_arguments *chunk = name ? clt_arguments_new_set(arguments, name) : NULL;
    if (!chunk)
        return;
    clt_store(chunk->site, clt_call_site(call));
    /* Counting from the latest chunk saves the walk to it. */
    for (size_t i = 0, index = 0; chunk && i < clt_exec_info_count(info); i++) {
        clt_object_id id = clt_allocation_around(clt_handle_at(info.value, i)).id;
        if (id)
            clt_argument_store(clt_arguments_slot(chunk, (unsigned)index++, true), id);
        if (index > CLT_CHUNK_SLOTS) {
            chunk = clt_load_acquire(chunk->next);
            index -= CLT_CHUNK_SLOTS;
        }
    }
}
