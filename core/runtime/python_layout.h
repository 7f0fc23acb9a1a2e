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
 * For 64-bit processors. A layout is fixed from the version's first release candidate on, and
 * scripts/check-runtimes tests each.
 */
static const struct clt_python_layout clt_python_layouts[] = {
    {9, 0, {0, 24}, 0, {24, 32, 104, 0, 0, 0}, {176, 40, 104, 112, 120, 0, 0}, {2, 48, 72}},
    {10, 0, {48, 24}, 8, {24, 32, 96, 0, 0, 0}, {176, 40, 104, 112, 120, 0, 0}, {2, 48, 72}},
    {11, 0, {56, 8}, 16, {48, 32, 56, 69, 68, 0}, {184, 72, 112, 120, 136, 168, 0}, {2, 48, 72}},
    {12, 0, {56, 0}, 8, {8, 0, 56, 70, 0, 0}, {192, 68, 112, 120, 136, 176, 0}, {2, 40, 56}},
    {13, 0, {0, 72}, 0, {8, 0, 56, 70, 0, 0}, {200, 68, 112, 120, 136, 184, 0}, {2, 40, 56}},
    {14, 0, {0, 72}, 0, {8, 0, 56, 74, 0, 0}, {208, 68, 112, 120, 136, 192, 0}, {2, 40, 56}},
    /* Free-threaded builds. */
    {13, 16, {0, 72}, 0, {8, 0, 56, 70, 0, 0}, {216, 84, 128, 136, 152, 200, 0}, {2, 56, 72}},
    {14, 16, {0, 72}, 0, {8, 0, 56, 78, 0, 72}, {232, 84, 128, 136, 152, 208, 224}, {8, 56, 72}},
};

#define CLT_PYTHON_LAYOUTS (sizeof clt_python_layouts / sizeof *clt_python_layouts)

/*
 * The index of the layout of the interpreter in `file`, or CLT_PYTHON_LAYOUTS if it has none of
 * them. Sets `*finalizing` to where it notes the state of the thread that is shutting it down.
 */
size_t clt_python_layout_of(const struct clt_exports *file, const char *const **finalizing);

#endif
