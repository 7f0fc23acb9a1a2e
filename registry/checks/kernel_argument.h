/* The checks of what a kernel is given. Each returns the error to refuse the call with. */
#ifndef CLT_REGISTRY_CHECKS_KERNEL_ARGUMENT_H
#define CLT_REGISTRY_CHECKS_KERNEL_ARGUMENT_H

#include "registry/checks/verdict.h"
#include "registry/store/arguments.h"

/* Whether it is known to be right that argument `index` is the object `id`, in `record`. False
 * proves nothing. */
static CLT_ALWAYS_INLINE bool clt_argument_suits(const struct clt_arguments *arguments,
                                                 unsigned index, const struct clt_record *record,
                                                 clt_object_id id, bool is_pointer)
{
    const struct clt_argument *slot = clt_likely(index < CLT_CHUNK_SLOTS)
                                          ? &arguments->slots[index]
                                          : clt_arguments_at(arguments, index);
    clt_ref parent = clt_load(record->parent);
    return slot && clt_record_is_held_as(record, id) &&
           clt_record_has(record, is_pointer ? CLT_TRAIT_POINTER : clt_load(slot->takes)) &&
           (clt_likely(parent == arguments->context) ||
            clt_record_ancestor(parent, CLT_CONTEXT) == arguments->context || !arguments->context);
}

/* `value` is an argument's bytes, which may be a handle; or with `is_pointer`, an address. */
CLT_COLD cl_int clt_check_argument(struct clt_call call, struct clt_arguments *arguments,
                                   unsigned index, const void *value, bool is_pointer);

/* After that check, the object that the argument stands for, or 0. */
clt_object_id clt_argument_object(const struct clt_arguments *arguments, unsigned index,
                                  const void *value, bool is_pointer);

cl_int clt_check_exec_info(struct clt_call call, struct clt_arguments *arguments,
                           struct clt_exec_info info);

#endif
