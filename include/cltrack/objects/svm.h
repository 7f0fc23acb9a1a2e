/* Shared virtual memory. Its commands are in transfer.h. */
#ifndef CLTRACK_OBJECTS_SVM_H
#define CLTRACK_OBJECTS_SVM_H

#include <cltrack/objects/types.h>

CLT_BEGIN_DECLS

/*
 * `flags` are as for clSVMAlloc, and an `alignment` of 0 suits any type. It fails with
 * CL_INVALID_OPERATION if no device of the context has SVM.
 *
 * Releasing it first waits for every queue of the context that the object API has made or wrapped,
 * since the driver frees SVM even under a running kernel.
 */
CLT_API clt_svm clt_svm_allocate(clt_context context, cl_bitfield flags, size_t size,
                                 cl_uint alignment);

/* Takes the pointer that clSVMAlloc returned. */
CLT_API clt_svm clt_svm_wrap(void *id);

/* 0 on failure. */
CLT_API size_t clt_svm_size(clt_svm svm);

CLT_END_DECLS

#endif
