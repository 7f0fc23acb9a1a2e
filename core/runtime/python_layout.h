/* Where each version of CPython keeps what a stack is read from. Offsets are in bytes. */
#ifndef CLT_CORE_RUNTIME_PYTHON_LAYOUT_H
#define CLT_CORE_RUNTIME_PYTHON_LAYOUT_H

#include "core/runtime/exports.h"

/* A field marked "or 0" is 0 for the versions that lack it. */
struct clt_python_layout {
    uint16_t minor;
    uint16_t header_extra; /* how much longer than 16 bytes an object's header is */
    struct {
        uint16_t cframe; /* the innermost interpreter call's block on the native stack, or 0 */
        uint16_t frame; /* the innermost frame. From 3.11 on it is in the cframe, if there is one */
    } thread;
    uint16_t cframe_previous;
    struct {
        uint16_t previous;
        uint16_t code;
        uint16_t instruction; /* an index, and from 3.11 on a pointer */
        uint16_t owner;       /* or 0 */
        uint16_t is_entry;    /* whether an interpreter call began with it, or 0 */
        uint16_t copy_index;  /* which copy of the instructions it runs, or 0 */
    } frame;
    struct {
        uint16_t size; /* from 3.11 on the instructions follow */
        uint16_t first_line;
        uint16_t file;
        uint16_t name;
        uint16_t lines;
        uint16_t first_traceable; /* the index of the instruction that ends the prologue, or 0 */
        uint16_t copies;          /* each thread's own instructions, or 0 */
    } code;
    struct {
        uint16_t kind_bit; /* the first in its state of three, then `compact`, then `ascii` */
        uint16_t ascii_size;
        uint16_t compact_size;
    } text;
};

/*
 * The layout of the interpreter in `file`, or NULL if it is not known. Sets `*finalizing` to where
 * it notes the state of the thread that is shutting it down.
 */
const struct clt_python_layout *clt_python_layout_of(const struct clt_exports *file,
                                                     const char *const **finalizing);

#endif
