/* The layouts of 64-bit CPython, which are fixed from a version's first release candidate on. */
#include "core/runtime/python_layout.h"

#include <stdbool.h>
#include <stdlib.h>

#define FREE_THREADED 16

/* Fields in the order of their declaration. scripts/check-runtimes tests each row. */
static const struct clt_python_layout layouts[] = {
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

/* From 3.13 on, _PyRuntime starts with these. */
struct debug_offsets {
    char cookie[8];
    uint64_t version;
    uint64_t is_free_threaded;
    uint64_t runtime_size;
    uint64_t finalizing;
};

/* The 11 of 3.11. It is 0 for another major version, an alpha or a beta. */
static unsigned minor_version(const struct clt_exports *file)
{
    const unsigned long *number = (const void *)clt_export_find(file, "Py_Version").address;
    if (number)
        return *number >> 24 == 3 && (*number & 0xf0) >= 0xc0 ? *number >> 16 & 0xff : 0;

    const char *(*get_version)(void) =
        (const char *(*)(void))clt_export_find(file, "Py_GetVersion").address;
    const char *text = get_version ? get_version() : "";
    if (text[0] != '3' || text[1] != '.')
        return 0;
    char *rest;
    unsigned minor = (unsigned)strtoul(text + 2, &rest, 10);
    if (*rest == '.')
        (void)strtoul(rest + 1, &rest, 10);
    return *rest == 'a' || *rest == 'b' ? 0 : minor;
}

const struct clt_python_layout *clt_python_layout_of(const struct clt_exports *file,
                                                     const char *const **finalizing)
{
    unsigned minor = minor_version(file);
    const struct debug_offsets *runtime = (const void *)clt_export_find(file, "_PyRuntime").address;
    const char *code_type = (const char *)clt_export_find(file, "PyCode_Type").address;
    for (size_t i = 0; runtime && code_type && i < sizeof layouts / sizeof *layouts; i++) {
        const struct clt_python_layout *layout = &layouts[i];
        if (layout->minor != minor ||
            layout->header_extra != (minor >= 13 && runtime->is_free_threaded ? FREE_THREADED : 0))
            continue;
        /* The type's tp_basicsize gives away a build with other objects, as by --with-trace-refs.
         */
        if (*(const size_t *)(code_type + 32 + layout->header_extra) != layout->code.size)
            return NULL;
        size_t offset = minor >= 13 ? runtime->finalizing : minor >= 11 ? 24 : 16;
        *finalizing = (const char *const *)((const char *)runtime + offset);
        return layout;
    }
    return NULL;
}
