/* bad-pointer, where it takes the place of the verdict on a handle. */
#ifndef CLT_REGISTRY_CHECKS_BAD_POINTER_H
#define CLT_REGISTRY_CHECKS_BAD_POINTER_H

#include "registry/checks/verdict.h"

/* The free of a pointer that is not the start of a held allocation. */
bool clt_check_free(struct clt_call call, const void *pointer);

#endif
