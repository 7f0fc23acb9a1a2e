/* OPENCL_LAYERS, which ocl-icd cuts in place at each colon, so that children lose later layers. */
#ifndef CLT_INTERCEPT_ATTACH_LAYER_LIST_H
#define CLT_INTERCEPT_ATTACH_LAYER_LIST_H

#include <stddef.h>

struct clt_layer_list {
    char *text;
    size_t length;
};

/* Measure the list before a loader initializes, and restore it afterwards. */
struct clt_layer_list clt_layer_list_measure(void);
void clt_layer_list_restore(struct clt_layer_list list);

/* Restores a list that the process was started with, whose length need not be known. */
void clt_layer_list_repair(void);

/* Keeps the frames of the listed layers out of stacks. */
void clt_layer_list_hide_frames(void);

/* Keeps the frames of the loader at `address` out of stacks. */
void clt_layer_hide_loader(const void *address);

#endif
