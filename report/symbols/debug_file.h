/* Opens a module and its separate debug file, from regular files or with debuginfod. */
#ifndef CLT_REPORT_SYMBOLS_DEBUG_FILE_H
#define CLT_REPORT_SYMBOLS_DEBUG_FILE_H

#include <elfutils/libdwfl.h>

struct clt_debug_file {
    Dwfl *session;       /* to dwfl_end; may be NULL */
    Dwfl_Module *module; /* at the addresses of its ELF file; NULL if it cannot be read */
    bool replaced;       /* the file at the path has another build id */
};

/* With a `build_id_length` of 0, whatever is at the path is trusted. */
struct clt_debug_file clt_debug_file_open(const char *path, const uint8_t *build_id,
                                          size_t build_id_length);

#endif
