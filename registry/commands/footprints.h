/* From the arguments of a call to the footprints of its command. */
#ifndef CLT_REGISTRY_COMMANDS_FOOTPRINTS_H
#define CLT_REGISTRY_COMMANDS_FOOTPRINTS_H

#include "registry/commands/state/memory.h"

struct clt_footprints {
    struct clt_footprint *items;
    size_t count, room;
    clt_ref label; /* the name of the kernel that it launches */
};

#define CLT_KERNEL_FACT_BITS 64

/* What the driver says of a kernel's first arguments, a bit for each. It is a kernel's shadow. */
struct clt_kernel_facts {
    uint64_t read_only;
    uint64_t scalars;
};

void clt_footprints_add_kernel(clt_object_id id, struct clt_kernel_facts facts);

/* What a call reads, writes, launches with and frees. The list lasts until the next call here. */
struct clt_footprints *clt_footprints_of(const clt_call_event *call);

/* After a call has succeeded: makes those of a map its own, or adds that of an unmap. */
void clt_footprints_add_mapping(struct clt_footprints *footprints, const clt_call_event *call);

/* Fills in the footprint of a free. False unless `pointer` begins an allocation that is held. */
bool clt_footprint_of_free(struct clt_footprint *footprint, const void *pointer);

/* The object that a call maps or unmaps, which for SVM is the allocation; or 0. */
clt_object_id clt_mapped_object(const clt_call_event *call, enum clt_meaning meaning);

#endif
