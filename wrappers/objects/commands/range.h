/* The global size of a launch. */
#ifndef CLT_OBJECTS_COMMANDS_RANGE_H
#define CLT_OBJECTS_COMMANDS_RANGE_H

#include "wrappers/objects/support/failure.h"

static inline cl_int clt_range_check(const clt_range *global, enum clt_function function)
{
    if (clt_likely(global->dimensions - 1 < 3 &&
                   (global->size[0] | global->size[1] | global->size[2]) <= PTRDIFF_MAX))
        return CL_SUCCESS;
    return clt_fail(CL_INVALID_GLOBAL_WORK_SIZE, function,
                    "the range needs one to three sizes, none of them negative");
}

#endif
