/* The live SVM and USM allocations in order of address, to find the one around a pointer. */
#ifndef CLT_REGISTRY_STORE_ALLOCATIONS_H
#define CLT_REGISTRY_STORE_ALLOCATIONS_H

#include "registry/store/state.h"

struct clt_allocation {
    clt_object_id id; /* 0 if there is none */
    uint64_t start;
    uint64_t bytes;
};

/* The record's handle and bytes stay as they are from the one call to the other. */
void clt_allocations_add(clt_object_id id);
void clt_allocations_remove(clt_object_id id);

/*
 * The allocation that the program holds around `pointer`. It writes nothing and takes no lock,
 * unless another thread is allocating or freeing at that moment.
 */
struct clt_allocation clt_allocation_around(const void *pointer);

#endif
