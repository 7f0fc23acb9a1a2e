/* The short and the full name of a source file. */
#ifndef CLT_REPORT_SYMBOLS_SOURCE_PATH_H
#define CLT_REPORT_SYMBOLS_SOURCE_PATH_H

#include "report/symbols/frame.h"

/* Both are interned, or both NULL. */
struct clt_source_path {
    const char *shown;
    const char *full;
};

/*
 * `file` is as DWARF has it, and `build_folder` is where it was compiled; either may be NULL. It is
 * shown from the current folder if it lies below that, else likewise from the build folder.
 */
struct clt_source_path clt_source_path(const char *build_folder, const char *file);

/* A frame's `path`. A class knows only its package, so the usual source folders are tried first. */
const char *clt_source_path_of_frame(const struct clt_source_frame *frame);

/* The rest of `path` after `folder` and a slash, or NULL if it does not lie below it. */
const char *clt_path_below(const char *path, const char *folder);

#endif
