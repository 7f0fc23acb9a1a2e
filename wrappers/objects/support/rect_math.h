/* The arithmetic of regions in images and in plain memory, safe from overflow. */
#ifndef CLT_OBJECTS_SUPPORT_RECT_MATH_H
#define CLT_OBJECTS_SUPPORT_RECT_MATH_H

#include "wrappers/objects/support/failure.h"

/* A region in a buffer or in host memory. */
struct clt_span {
    clt_place place; /* with both pitches filled in */
    size_t start;    /* the offset of its first byte */
};

/* Lays out a region of `region` bytes, rows and slices in `size` bytes of `what`, or fails. */
cl_int clt_rect_lay_out(struct clt_span *span, const clt_place *place, const size_t region[3],
                        size_t size, const char *what, enum clt_function function);

/* Takes each 0 of `region` up to the edge of the image, and fails unless the region lies in it. */
cl_int clt_rect_fit(size_t region[3], const clt_place *place, const clt_image_shape *shape,
                    enum clt_function function);

bool clt_place_is_zero(const clt_place *place);

#endif
