/* What a program's source says of a kernel's parameter. */
#ifndef CLT_INTERCEPT_KERNELS_SOURCE_H
#define CLT_INTERCEPT_KERNELS_SOURCE_H

#include "observers/line.h"

/* Adds its words to `line`, or nothing if the source leaves any doubt. */
void clt_copy_declared_parameter(unsigned slot, const void *kernel, unsigned index,
                                 struct clt_line *line);

#endif
