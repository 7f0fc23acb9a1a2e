/* Every number goes through a long double, which holds any 64-bit integer. */
#include "wrappers/objects/arguments/numbers.h"

#include <CL/cl_half.h>
#include <float.h>
#include <math.h>
#include <string.h>

_Static_assert(LDBL_MANT_DIG >= 64, "a long double must hold any integer");
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "an integer is cut to its first bytes");

#define HALF_MAGNITUDE 0x7fff
#define HALF_INFINITY 0x7c00

bool clt_arg_is_number(const clt_arg *argument)
{
    uint32_t size = argument->size;
    if (!argument->value || (size & (size - 1)))
        return false;
    if (argument->type == CLT_ARG_REAL)
        return size >= sizeof(float) && size <= sizeof(long double);
    return (argument->type == CLT_ARG_SIGNED || argument->type == CLT_ARG_UNSIGNED) && size &&
           size <= sizeof(uint64_t);
}

const char *clt_number_name(const clt_arg *argument)
{
    static const char *const names[][5] = {
        {"char", "short", "int", "long"},
        {"uchar", "ushort", "uint", "ulong"},
        {[2] = "float", "double", "long double"},
    };
    return names[argument->type - CLT_ARG_SIGNED][__builtin_ctz(argument->size)];
}

long double clt_number_value(const clt_arg *argument)
{
    union {
        uint64_t integer;
        float single;
        double twice;
        long double extended;
    } number = {0};
    memcpy(&number, argument->value, argument->size);
    if (argument->type == CLT_ARG_REAL)
        return argument->size == sizeof(float)    ? number.single
               : argument->size == sizeof(double) ? number.twice
                                                  : number.extended;
    unsigned unused = 64 - 8 * argument->size;
    if (argument->type == CLT_ARG_SIGNED)
        return (long double)((int64_t)(number.integer << unused) >> unused);
    return (long double)number.integer;
}

static bool to_real(long double value, size_t size, uint64_t *bytes)
{
    double twice = (double)value;
    float single = (float)value;
    cl_half half = cl_half_from_double(twice, CL_HALF_RTE);
    memcpy(bytes,
           size == sizeof twice    ? (void *)&twice
           : size == sizeof single ? (void *)&single
                                   : &half,
           size);
    bool is_infinite = size == sizeof twice    ? isinf(twice)
                       : size == sizeof single ? isinf(single)
                                               : (half & HALF_MAGNITUDE) == HALF_INFINITY;
    return !is_infinite || isinf(value);
}

bool clt_number_convert(long double value, const struct clt_declaration *declaration,
                        uint64_t *bytes)
{
    if (declaration->number == CLT_NUMBER_REAL)
        return to_real(value, declaration->size, bytes);
    long double half_range = (long double)(UINT64_C(1) << (8 * declaration->size - 1));
    long double least = declaration->number == CLT_NUMBER_SIGNED ? -half_range : 0;
    /* As in C, a fraction is dropped first. A NaN fails both tests. */
    if (!(value - least > -1 && value < least + 2 * half_range))
        return false;
    *bytes = value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
    return true;
}
