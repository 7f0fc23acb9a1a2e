/* Converts a number to a parameter's type. */
#ifndef CLT_OBJECTS_ARGUMENTS_NUMBERS_H
#define CLT_OBJECTS_ARGUMENTS_NUMBERS_H

#include <cltrack/objects/arguments.h>

#include "wrappers/intercept/kernels/declaration.h"

static inline uint32_t clt_arg_type_of(enum clt_number number)
{
    return number ? CLT_ARG_SIGNED + (number - CLT_NUMBER_SIGNED) : CLT_ARG_BYTES;
}

/* Whether it is a number, and of a size that its sort has. */
bool clt_arg_is_number(const clt_arg *argument);

/* The C type of such an argument, as OpenCL C calls it. */
const char *clt_number_name(const clt_arg *argument);

/* Its exact value. */
long double clt_number_value(const clt_arg *argument);

/* Stores `value` as the declared number, in `size` bytes. False if it does not fit. */
bool clt_number_convert(long double value, const struct clt_declaration *declaration,
                        uint64_t *bytes);

#endif
