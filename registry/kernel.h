/* Kernels: their names, and the objects that they were given as arguments. */
#ifndef CLT_REGISTRY_KERNEL_H
#define CLT_REGISTRY_KERNEL_H

#include "registry/layout.h"

#define CLT_CHUNK_SLOTS 13

/* A kernel's `detail` points to the first chunk. Slots never move, so setting one takes no lock. */
struct clt_arguments {
    struct clt_arguments *next;
    clt_ref label;
    uint32_t used;                     /* the slots from here on are 0 */
    uint64_t objects[CLT_CHUNK_SLOTS]; /* generations, or 0 for anything else */
};

/* Frees what a kernel that is being destroyed knows of its arguments. */
void clt_kernel_forget_arguments(struct clt_record *kernel);

/*
 * The generation of the first object among the arguments of a held kernel from `*index` on, whose
 * index it stores. 0 if there is none.
 */
uint64_t clt_kernel_next_object(const struct clt_record *kernel, unsigned *index);

/* Whether the program holds every object among the arguments of a held kernel. */
bool clt_kernel_objects_are_held(const struct clt_record *kernel);

#endif
