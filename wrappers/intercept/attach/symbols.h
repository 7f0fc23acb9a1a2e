/* The table behind the library's own cl* symbols, which the model generates. */
#ifndef CLT_INTERCEPT_ATTACH_SYMBOLS_H
#define CLT_INTERCEPT_ATTACH_SYMBOLS_H

#include "wrappers/intercept/forward_tables.h"

/* NULL for a function that is not exported. Until it is bound, an entry calls clt_exports_bind. */
extern CLT_HIDDEN clt_pointer clt_exports[CLT_FUNCTION_COUNT];

#endif
