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

/*
 * Coarse-grained SVM is unmapped only where it was mapped. Its record keeps a bit for the hash of
 * each such place, so a wrong unmap may pass, and a right one is never blamed.
 */
#define CLT_COARSE_GRAINED 1 /* the detail to create it with */
void clt_allocation_note_map(clt_object_id id, const void *pointer);
bool clt_allocation_may_unmap(clt_object_id id, const void *pointer);

#endif
