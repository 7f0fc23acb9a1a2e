/* From an offset in a module to source frames. Modules and answers are cached. */
#ifndef CLT_REPORT_SYMBOLS_SYMBOLS_H
#define CLT_REPORT_SYMBOLS_SYMBOLS_H

#include "report/symbols/backtrace.h"

struct clt_module_symbols;

/* `path` is interned; NULL gives NULL. No file is opened until an offset is resolved. */
struct clt_module_symbols *clt_symbols_of_module(const char *path, const uint8_t *build_id,
                                                 size_t build_id_length);

/* `module` may be NULL. */
bool clt_symbols_is_c_library(const struct clt_module_symbols *module);

struct clt_frame_list {
    const struct clt_source_frame **frames;
    size_t count;
};

/*
 * The frames at a return address, inlined ones first. `module` may be NULL. `callee` is the next
 * return address inwards if that is in the same module, else 0. Without one, there is a frame.
 */
struct clt_frame_list clt_symbols_resolve(struct clt_module_symbols *module, uint64_t offset,
                                          uint64_t callee);

#endif
