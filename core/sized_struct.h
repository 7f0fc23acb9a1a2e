/* Public structs of options, which start with their `size` so that a later version can add fields.
 */
#ifndef CLT_CORE_SIZED_STRUCT_H
#define CLT_CORE_SIZED_STRUCT_H

#include <stddef.h>

enum clt_sized_status {
    CLT_SIZED_OK,
    CLT_SIZED_BAD_SIZE,
    CLT_SIZED_UNKNOWN_FIELD, /* the caller is of a later version, and set a field that we lack */
};

/*
 * Checks `given`, a struct that had `first` bytes in its first version and has `known` in ours. A
 * `size` of 0 stands for `first`. Unless `copy` is NULL, the fields that both know go into it.
 */
enum clt_sized_status clt_sized_struct_read(const void *given, size_t first, size_t known,
                                            void *copy);

#endif
