/* The live SVM and USM allocations in order of address, to find the one around a pointer. */
#ifndef CLT_REGISTRY_STORE_ALLOCATIONS_H
#define CLT_REGISTRY_STORE_ALLOCATIONS_H

#include "registry/layout.h"

/* The record's handle and bytes stay as they are from the one call to the other. */
void clt_allocations_add(const struct clt_record *allocation);
void clt_allocations_remove(const struct clt_record *allocation);

bool clt_allocations_contain(const void *pointer);

#endif
