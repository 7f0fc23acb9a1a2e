/* What the benchmark's own layers share. */
#ifndef BENCH_LAYER_H
#define BENCH_LAYER_H

#include <CL/cl_icd.h>

#pragma GCC visibility push(hidden)

/* The next layer, or the loader. */
extern cl_icd_dispatch layer_target;

/* Each layer defines this, to replace entries of a copy of the target's table. */
void layer_override(cl_icd_dispatch *table);

#pragma GCC visibility pop

#endif
