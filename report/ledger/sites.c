/* Turns a ledger's sites into stacks with source lines. */
#include <stdlib.h>

#include "model/names.h"
#include "report/ledger/sites.h"
#include "report/symbols/source_path.h"
#include "report/symbols/symbols.h"

const char *clt_reader_text(struct clt_reader *reader, clt_ref blob)
{
    char *copy = clt_reader_blob(reader, blob, NULL);
    const char *text = clt_text_intern(copy);
    free(copy);
    return text;
}

/* A frame's module: an ELF file, one function of a runtime, or neither. */
struct module {
    struct clt_module_symbols *symbols;
    struct clt_source_frame function; /* without a line */
};

static struct module module_at(struct clt_reader *reader, clt_ref ref)
{
    struct clt_ledger_module stored;
    struct module module = {0};
    if (!clt_reader_read(reader, ref, &stored, sizeof stored) ||
        stored.build_id_length > CLT_BUILD_ID_MAX || stored.language >= CLT_LANGUAGE_COUNT)
        return module;
    const char *path = clt_reader_text(reader, stored.path);
    if (stored.language == CLT_LANGUAGE_NATIVE) {
        module.symbols = clt_symbols_of_module(path, stored.build_id, stored.build_id_length);
        return module;
    }
    struct clt_source_path source = clt_source_path(NULL, path);
    module.function = (struct clt_source_frame){
        .function = clt_reader_text(reader, stored.function),
        .file = source.shown,
        .path = source.full,
        .language = (uint16_t)stored.language,
    };
    return module;
}

/*
 * How many native frames are the program's. Below them are the C library's two that start `main` or
 * a thread, and perhaps `_start`. They say nothing, and reading that library's symbols is slow.
 */
static size_t own_native_depth(const struct module *modules, size_t count)
{
    bool in_c_library[CLT_SITE_DEPTH_MAX];
    size_t depth = 0;
    for (size_t index = 0; index < count; index++) {
        if (modules[index].function.language == CLT_LANGUAGE_NATIVE)
            in_c_library[depth++] = clt_symbols_is_c_library(modules[index].symbols);
    }
    size_t own = depth;
    if (own > 1 && !in_c_library[own - 1])
        own--;
    size_t outer = own;
    while (own > 0 && in_c_library[own - 1])
        own--;
    return own > 0 && outer - own >= 1 && outer - own <= 2 ? own : depth;
}

static bool repeats_module(const struct clt_ledger_frame *raw, size_t index)
{
    return index > 0 && raw[index].module == raw[index - 1].module;
}

static const struct clt_backtrace *resolve(struct clt_reader *reader, unsigned function,
                                           const struct clt_ledger_frame *raw, size_t count)
{
    struct module modules[CLT_SITE_DEPTH_MAX];
    for (size_t index = 0; index < count; index++)
        modules[index] =
            repeats_module(raw, index) ? modules[index - 1] : module_at(reader, raw[index].module);

    const struct clt_source_frame *frames[CLT_BACKTRACE_DEPTH_MAX];
    size_t depth = 0;
    size_t native_left = own_native_depth(modules, count);
    for (size_t index = 0; index < count && depth < CLT_BACKTRACE_DEPTH_MAX; index++) {
        struct module *module = &modules[index];
        if (module->function.language != CLT_LANGUAGE_NATIVE) {
            module->function.line = (uint32_t)raw[index].offset;
            frames[depth++] = clt_source_frame_intern(&module->function);
        } else if (native_left > 0) {
            native_left--;
            uint64_t callee = repeats_module(raw, index) ? raw[index - 1].offset : 0;
            struct clt_frame_list list =
                clt_symbols_resolve(module->symbols, raw[index].offset, callee);
            for (size_t inner = 0; inner < list.count && depth < CLT_BACKTRACE_DEPTH_MAX; inner++)
                frames[depth++] = list.frames[inner];
        }
    }
    return clt_backtrace_intern(clt_function_name(function), frames, depth);
}

static bool read_frames(struct clt_reader *reader, clt_ref site, const struct clt_ledger_site *head,
                        struct clt_ledger_frame frames[CLT_SITE_DEPTH_MAX])
{
    _Static_assert(sizeof *head % CLT_LEDGER_UNIT == 0, "a site's frames start at a ref");
    return !head->depth || clt_reader_read(reader, site + sizeof *head / CLT_LEDGER_UNIT, frames,
                                           head->depth * sizeof *frames);
}

const struct clt_backtrace *clt_backtrace_of_site(struct clt_reader *reader, clt_ref site)
{
    struct clt_ledger_site head;
    struct clt_ledger_frame frames[CLT_SITE_DEPTH_MAX];
    return clt_reader_site(reader, site, &head) && read_frames(reader, site, &head, frames)
               ? resolve(reader, head.function, frames, head.depth)
               : NULL;
}

struct search {
    struct clt_reader *reader;
    struct clt_ledger_frame frame; /* an address, until its module is found */
};

/* The newest site comes first, and so does the later of two files that were at one address. */
static void search_site(clt_ref ref, const struct clt_ledger_site *site, void *user)
{
    struct search *search = user;
    struct clt_ledger_frame frames[CLT_SITE_DEPTH_MAX];
    if (search->frame.module || !read_frames(search->reader, ref, site, frames))
        return;
    uint64_t address = search->frame.offset;
    for (size_t index = 0; index < site->depth && !search->frame.module; index++) {
        struct clt_ledger_module module;
        if (clt_reader_read(search->reader, frames[index].module, &module, sizeof module) &&
            address > module.start && address <= module.end)
            search->frame =
                (struct clt_ledger_frame){address - module.bias, frames[index].module, 0};
    }
}

const struct clt_backtrace *clt_backtrace_of_return(struct clt_reader *reader, unsigned function,
                                                    uint64_t address)
{
    struct search search = {reader, {.offset = address}};
    clt_reader_each_site(reader, search_site, &search);
    return resolve(reader, function, &search.frame, search.frame.module != 0);
}
