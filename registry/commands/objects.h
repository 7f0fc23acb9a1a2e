/* The shadows of new objects, from what the wrappers have found out about them. */
#ifndef CLT_REGISTRY_COMMANDS_OBJECTS_H
#define CLT_REGISTRY_COMMANDS_OBJECTS_H

#include "registry/commands/footprints.h"

struct clt_new_shadow {
    const void *handle;
    bool is_out_of_order; /* of a queue */
    bool is_shared;       /* with something that can order commands unseen */
    struct clt_kernel_facts kernel;
    struct clt_window window; /* of a memory object: all but its memory and range */
    size_t extent;            /* of an image: its bytes with those pitches */
};

void clt_follow_created(const struct clt_new_shadow *made);

#endif
