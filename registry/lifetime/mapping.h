/* Mappings: records under a key made of the mapped object and the pointer. */
#ifndef CLT_REGISTRY_LIFETIME_MAPPING_H
#define CLT_REGISTRY_LIFETIME_MAPPING_H

#include "registry/store/thread_state.h"

/* The key in the index of a mapping of the object that has this generation. */
uint64_t clt_mapping_key(uint64_t object, uint64_t pointer);

/* Ends the mapping of an SVM or USM allocation that has been freed, as freeing it does. */
void clt_mapping_drop(struct clt_thread_state *self, uint64_t allocation);

#endif
