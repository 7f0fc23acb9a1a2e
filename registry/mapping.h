/* Mappings: records under a key made of the mapped object and the pointer. */
#ifndef CLT_REGISTRY_MAPPING_H
#define CLT_REGISTRY_MAPPING_H

#include "registry/local.h"

/* Ends the mapping of an SVM or USM allocation that has been freed, as freeing it does. */
void clt_mapping_drop(struct clt_local *local, uint64_t allocation);

#endif
