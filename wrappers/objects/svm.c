/* Shared virtual memory. */
#include "wrappers/objects/context.h"

static cl_int allocate(clt_context context, cl_bitfield flags, size_t size, cl_uint alignment,
                       clt_svm *svm)
{
    const enum clt_function function = CLT_FN_clSVMAlloc;
    struct clt_context_facts *facts = clt_context_open(context, function);
    if (!facts)
        return clt_failure_code();
    if (!facts->svm)
        return clt_fail(CL_INVALID_OPERATION, function,
                        "no device of the context has SVM: use a buffer");
    clt_store(facts->has_made_svm, true);
    svm->id = clSVMAlloc(context.id, flags, size, alignment);
    if (!svm->id)
        return clt_fail_quietly(CL_MEM_OBJECT_ALLOCATION_FAILURE, function,
                                "the driver gave no %zu bytes with flags %#lx and alignment %u",
                                size, (unsigned long)flags, alignment);
    svm->generation = clt_api_take(svm->id);
    if (svm->generation)
        return CL_SUCCESS;
    clSVMFree(context.id, svm->id);
    return clt_fail_for_memory(function);
}

clt_svm clt_svm_allocate(clt_context context, cl_bitfield flags, size_t size, cl_uint alignment)
{
    clt_svm svm = {0};
    return allocate(context, flags, size, alignment, &svm) == CL_SUCCESS ? svm
                                                                         : CLT_FAILED(clt_svm);
}

clt_svm clt_svm_wrap(void *id)
{
    clt_object svm = clt_wrap(CLT_SVM, id);
    struct clt_context_facts *facts =
        svm.id ? clt_context_facts_at(svm.generation, CLT_FN_clSVMAlloc) : NULL;
    if (!facts)
        return CLT_FAILED(clt_svm);
    clt_store(facts->has_made_svm, true);
    return CLT_AS(clt_svm, svm);
}

size_t clt_svm_size(clt_svm svm)
{
    return CLT_USE(svm, CLT_FN_clSVMAlloc) == CL_SUCCESS ? clt_bytes_at(svm.generation) : 0;
}
