/* Turns a ledger's sites into stacks with source lines. */
#include <stdlib.h>

#include "model/names.h"
#include "report/ledger/sites.h"
#include "report/symbols/symbols.h"

const char *clt_reader_text(struct clt_reader *reader, clt_ref blob)
{
    char *copy = clt_reader_blob(reader, blob, NULL);
    const char *text = clt_text_intern(copy);
    free(copy);
    return text;
}

static struct clt_module_symbols *module_at(struct clt_reader *reader, clt_ref ref)
{
    struct clt_ledger_module module;
    if (!clt_reader_read(reader, ref, &module, sizeof module) ||
        module.build_id_length > CLT_BUILD_ID_MAX)
        return NULL;
    char *path = clt_reader_blob(reader, module.path, NULL);
    struct clt_module_symbols *symbols =
        clt_symbols_of_module(clt_text_intern(path), module.build_id, module.build_id_length);
    free(path);
    return symbols;
}

/*
 * How many frames are the program's. Below them are the C library's two that start `main` or a
 * thread, and perhaps `_start`. They say nothing, and reading that library's symbols is slow.
 */
static size_t own_depth(struct clt_reader *reader, const struct clt_ledger_frame *frames,
                        size_t depth)
{
    size_t own = depth;
    if (own > 1 && !clt_symbols_is_c_library(module_at(reader, frames[own - 1].module)))
        own--;
    size_t outer = own;
    while (own > 0 && clt_symbols_is_c_library(module_at(reader, frames[own - 1].module)))
        own--;
    return own > 0 && outer - own >= 1 && outer - own <= 2 ? own : depth;
}

const struct clt_backtrace *clt_backtrace_of_site(struct clt_reader *reader, clt_ref site)
{
    struct clt_ledger_site head;
    struct clt_ledger_frame raw[CLT_STACK_DEPTH_MAX];
    if (!clt_reader_site(reader, site, &head))
        return NULL;
    _Static_assert(sizeof head % CLT_LEDGER_UNIT == 0, "a site's frames start at a ref");
    if (head.depth && !clt_reader_read(reader, site + sizeof head / CLT_LEDGER_UNIT, raw,
                                       head.depth * sizeof *raw))
        return NULL;

    const struct clt_source_frame *frames[CLT_BACKTRACE_DEPTH_MAX];
    size_t depth = 0;
    size_t raw_depth = own_depth(reader, raw, head.depth);
    struct clt_module_symbols *module = NULL;
    for (size_t index = 0; index < raw_depth; index++) {
        if (index == 0 || raw[index].module != raw[index - 1].module)
            module = module_at(reader, raw[index].module);
        struct clt_frame_list list = clt_symbols_resolve(module, raw[index].offset);
        for (size_t inner = 0; inner < list.count && depth < CLT_BACKTRACE_DEPTH_MAX; inner++)
            frames[depth++] = list.frames[inner];
    }
    return clt_backtrace_intern(clt_function_name(head.function), frames, depth);
}
