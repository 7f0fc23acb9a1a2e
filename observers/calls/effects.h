/* What any call does as a command, by the model: what it waits for, and the memory that it touches.
 */
#ifndef CLT_OBSERVERS_CALLS_EFFECTS_H
#define CLT_OBSERVERS_CALLS_EFFECTS_H

#include "observers/calls/signature.h"

/* Whether the call, with these arguments, waits for commands before it returns. */
bool clt_call_blocks(const clt_call_event *call);

struct clt_wait_list {
    const cl_event *events;
    size_t count;
};

/* It is empty if the call has none. */
struct clt_wait_list clt_call_wait_list(const clt_call_event *call);

/* Memory that a command reads or writes. A range of bytes is one row. */
struct clt_access {
    const void *object; /* a memory object, or an address */
    /* If set, origin[0] and region[0] count its pixels and not bytes. It may be `object`. */
    const void *image;
    size_t offset; /* in bytes, from `object` to where `origin` counts from */
    size_t origin[3], region[3];
    size_t row_pitch, slice_pitch; /* 0 for rows or slices that follow each other at once */
    bool is_pointer;               /* `object` is an address: SVM, USM or plain host memory */
    bool is_whole;                 /* all of the object or allocation, and `region` says nothing */
    bool is_write;
};

/* Gives the call's access number `index`, reads first. False if it has no more. */
bool clt_call_access(const clt_call_event *call, size_t index, struct clt_access *access);

/* Rows of bytes at regular distances, from an access's `object`. */
struct clt_rows {
    size_t offset; /* of the first byte */
    size_t size;   /* from there to just past the last one */
    size_t width, height, depth;
    size_t row_pitch, slice_pitch;
};

/*
 * Lays an access out in bytes. `pixel_size` is that of its image, or 1 if it has none. False if it
 * is whole or empty, or overflows.
 */
bool clt_access_rows(const struct clt_access *access, size_t pixel_size, struct clt_rows *rows);

#endif
