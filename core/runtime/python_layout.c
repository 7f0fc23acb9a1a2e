/* Tells which of the known layouts a loaded CPython has. */
#include "core/runtime/python_layout.h"

#include <stdbool.h>
#include <stdlib.h>

#define FREE_THREADED 16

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

size_t clt_python_layout_of(const struct clt_exports *file, const char *const **finalizing)
{
    unsigned minor = minor_version(file);
    const struct debug_offsets *runtime = (const void *)clt_export_find(file, "_PyRuntime").address;
    const char *code_type = (const char *)clt_export_find(file, "PyCode_Type").address;
    for (size_t i = 0; runtime && code_type && i < CLT_PYTHON_LAYOUTS; i++) {
        const struct clt_python_layout *layout = &clt_python_layouts[i];
        if (layout->minor != minor ||
            layout->header_extra != (minor >= 13 && runtime->is_free_threaded ? FREE_THREADED : 0))
            continue;
        /* The type's tp_basicsize gives away a build with other objects, as by --with-trace-refs.
         */
        if (*(const size_t *)(code_type + 32 + layout->header_extra) != layout->code.size)
            return CLT_PYTHON_LAYOUTS;
        size_t offset = minor >= 13 ? runtime->finalizing : minor >= 11 ? 24 : 16;
        *finalizing = (const char *const *)((const char *)runtime + offset);
        return i;
    }
    return CLT_PYTHON_LAYOUTS;
}
