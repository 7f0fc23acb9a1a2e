/* A runtime's functions as modules of the ledger, with their names in UTF-8. */
#ifndef CLT_CORE_RUNTIME_FUNCTION_H
#define CLT_CORE_RUNTIME_FUNCTION_H

#include <limits.h>
#include <stddef.h>

#include "core/ledger/layout.h"

/* A name being put together. What does not fit is left out. */
struct clt_name {
    size_t length;
    char bytes[PATH_MAX];
};

void clt_name_add_byte(struct clt_name *name, unsigned byte);
void clt_name_add_character(struct clt_name *name, uint32_t code_point);

/* The one module for a function of that name in that file, or 0 when there is no memory. */
clt_ref clt_function_intern(enum clt_language language, const struct clt_name *file,
                            const struct clt_name *function);

#endif
