/* Reads a struct of options from a caller of any version. */
#include "core/sized_struct.h"

#include <string.h>

/* No struct will grow past this, so a larger size was never set. */
#define LARGEST_SIZE 4096

enum clt_sized_status clt_sized_struct_read(const void *given, size_t first, size_t known,
                                            void *copy)
{
    size_t size = *(const size_t *)given ? *(const size_t *)given : first;
    if (size < first || size > LARGEST_SIZE)
        return CLT_SIZED_BAD_SIZE;
    for (size_t i = known; i < size; i++)
        if (((const char *)given)[i])
            return CLT_SIZED_UNKNOWN_FIELD;
    if (copy)
        memcpy(copy, given, size < known ? size : known);
    return CLT_SIZED_OK;
}
