/* The static library is embedded in a file of the user's, which it must not take for its own. */
#ifndef CLT_CORE_EMBEDDED_H
#define CLT_CORE_EMBEDDED_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/atomic.h"

/* cmake/static/join.ld puts these around our code. In the shared library they are NULL. */
extern CLT_HIDDEN const char clt_code_start[] __attribute__((weak));
extern CLT_HIDDEN const char clt_code_end[] __attribute__((weak));

static inline bool clt_is_embedded(void)
{
    return clt_code_start != NULL;
}

static inline bool clt_is_embedded_code(uintptr_t address)
{
    return address >= (uintptr_t)clt_code_start && address < (uintptr_t)clt_code_end;
}

#endif
