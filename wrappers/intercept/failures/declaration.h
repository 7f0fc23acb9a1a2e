/* How a kernel declares a parameter, such as "global int *values". */
#ifndef CLT_INTERCEPT_FAILURES_DECLARATION_H
#define CLT_INTERCEPT_FAILURES_DECLARATION_H

#include <stdbool.h>
#include <stddef.h>

struct clt_declaration {
    char text[128]; /* empty if it is not known */
};

/*
 * From the driver's argument information, or else from the program's source, where that declares
 * the held `kernel` once and plainly.
 */
struct clt_declaration clt_declaration_of(unsigned slot, const void *kernel, unsigned index);

bool clt_declaration_is_local(const struct clt_declaration *declaration);

/* The bytes of its argument, or 0 unless it is of a built-in type or points to global memory. */
size_t clt_declaration_size(const struct clt_declaration *declaration);

#endif
