/* The launches in a command buffer, each with its own copy of the kernel's arguments. */
#ifndef CLT_REGISTRY_STORE_RECORDED_LAUNCHES_H
#define CLT_REGISTRY_STORE_RECORDED_LAUNCHES_H

#include "registry/store/arguments.h"

/* The command buffer's record leads to the newest. They last as long as it does. */
struct clt_recorded_launch {
    struct clt_recorded_launch *next;
    const void *command; /* its mutable handle, or NULL */
    struct clt_arguments *arguments;
};

/* Copies `arguments`, as recorded at `site`. */
void clt_recorded_launches_add(struct clt_record *commands, const void *command,
                               const struct clt_arguments *arguments, clt_ref site);

/* The arguments of the launch that has this mutable handle, or NULL. */
struct clt_arguments *clt_recorded_launches_find(const struct clt_record *commands,
                                                 const void *command);

void clt_recorded_launches_free(struct clt_recorded_launch *newest);

#endif
