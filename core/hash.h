/* uthash on the tracker's memory. After HASH_ADD, `item->hh.tbl` is NULL if memory ran out. */
#ifndef CLT_CORE_HASH_H
#define CLT_CORE_HASH_H

#include "core/alloc.h"

#define HASH_NONFATAL_OOM 1
#define uthash_malloc(size) clt_alloc(size)
#define uthash_free(memory, size) clt_free(memory)
#include <uthash.h>

#endif
