/* Names the functions, files and lines at an address, from DWARF or else the symbol table. */
#include "report/symbols/symbols.h"

#include <dwarf.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "report/support/table.h"
#include "report/support/xalloc.h"
#include "report/symbols/debug_file.h"
#include "report/symbols/function_name.h"
#include "report/symbols/scopes.h"
#include "report/symbols/source_path.h"

struct module_key {
    const char *path;
    size_t build_id_length;
    uint8_t build_id[CLT_BUILD_ID_MAX];
};

struct clt_module_symbols {
    struct module_key key;
    bool opened;
    struct clt_debug_file file;
    struct clt_scope_index *scopes; /* NULL without DWARF */
    Dwarf_Addr dwarf_bias;
    struct clt_table answers; /* by offset */
};

struct answer {
    struct clt_frame_list list;
    const void *innermost, *outermost; /* the identities of its first and last function, or NULL */
    const char *symbol;                /* NULL until it is needed, since the search is linear */
};

static struct clt_table modules;
static struct clt_module_symbols no_module = {.opened = true};

struct clt_module_symbols *clt_symbols_of_module(const char *path, const uint8_t *build_id,
                                                 size_t build_id_length)
{
    if (!path)
        return NULL;
    struct module_key key = {path, build_id_length, {0}};
    memcpy(key.build_id, build_id, build_id_length);
    struct clt_module_symbols *module =
        clt_table_get(&modules, &key, sizeof key, sizeof *module, NULL);
    module->key = key;
    return module;
}

bool clt_symbols_is_c_library(const struct clt_module_symbols *module)
{
    return module && strcmp(basename(module->key.path), "libc.so.6") == 0;
}

static void open_module(struct clt_module_symbols *module)
{
    const struct module_key *key = &module->key;
    module->opened = true;
    module->file = clt_debug_file_open(key->path, key->build_id, key->build_id_length);
    Dwarf *dwarf =
        module->file.module ? dwfl_module_getdwarf(module->file.module, &module->dwarf_bias) : NULL;
    if (dwarf)
        module->scopes = clt_scope_index_new(dwarf);
}

/* Either name may be NULL. */
static void set_function(struct clt_source_frame *frame, const char *symbol, const char *name)
{
    frame->function = frame->alias = NULL;
    if (!symbol && !name)
        return;
    char *function = clt_function_name_demangle(symbol, name);
    char *alias = clt_function_name_alias(symbol, name);
    frame->function = clt_text_intern(function);
    if (strcmp(alias, function) != 0)
        frame->alias = clt_text_intern(alias);
    free(function);
    free(alias);
}

static const char *symbol_at(const struct clt_module_symbols *module, uint64_t address)
{
    if (!module->file.module)
        return NULL;
    GElf_Off within;
    GElf_Sym symbol;
    const char *name =
        dwfl_module_addrinfo(module->file.module, address, &within, &symbol, NULL, NULL, NULL);
    /* In a stripped file the nearest symbol is often another function's. */
    return name && within < symbol.st_size ? name : NULL;
}

static const char *text_attribute(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(entry, name, &attribute));
}

static bool is_c(Dwarf_Die *unit)
{
    int language = dwarf_srclang(unit);
    return language == DW_LANG_C || language == DW_LANG_C89 || language == DW_LANG_C99 ||
           language == DW_LANG_C11;
}

static void set_function_of_scope(struct clt_source_frame *frame,
                                  const struct clt_module_symbols *module,
                                  struct clt_scopes *scopes, size_t level, uint64_t address)
{
    Dwarf_Die *function = &scopes->functions[level];
    const char *linkage = text_attribute(function, DW_AT_linkage_name);
    if (!linkage)
        linkage = text_attribute(function, DW_AT_MIPS_linkage_name);
    const char *name = text_attribute(function, DW_AT_name);
    /* gcc leaves the linkage name out for static C++ functions and lambdas. */
    if (!linkage && level == 0 && !(name && is_c(&scopes->unit)))
        linkage = symbol_at(module, address);
    set_function(frame, linkage, name);
}

static void set_position(struct clt_source_frame *frame, Dwarf_Die *unit, const char *file,
                         Dwarf_Word line)
{
    struct clt_source_path source = clt_source_path(text_attribute(unit, DW_AT_comp_dir), file);
    frame->file = source.shown;
    frame->path = source.full;
    frame->line = source.shown ? (uint32_t)line : 0;
}

static void set_position_of_address(struct clt_source_frame *frame, Dwarf_Die *unit,
                                    Dwarf_Addr address)
{
    Dwarf_Line *line = dwarf_getsrc_die(unit, address);
    int number;
    if (line && dwarf_lineno(line, &number) == 0)
        set_position(frame, unit, dwarf_linesrc(line, NULL, NULL), (unsigned)number);
}

static void set_position_of_call(struct clt_source_frame *frame, Dwarf_Die *unit,
                                 Dwarf_Die *inlined)
{
    Dwarf_Die own_unit;
    Dwarf_Files *files;
    const char *file = NULL;
    if (dwarf_diecu(inlined, &own_unit, NULL, NULL) &&
        dwarf_getsrcfiles(&own_unit, &files, NULL) == 0)
        file =
            dwarf_filesrc(files, clt_scope_number(inlined, DW_AT_call_file, SIZE_MAX), NULL, NULL);
    set_position(frame, unit, file, clt_scope_number(inlined, DW_AT_call_line, 0));
}

/* CLT_SCOPED puts this between the user's line and the library, whose own frames no stack has. */
static bool is_own_inline(const struct clt_source_frame *frame)
{
    return frame->function && fnmatch("clt_scope_check_*", frame->function, 0) == 0;
}

static struct answer look_up(struct clt_module_symbols *module, uint64_t offset)
{
    struct clt_frame_list list = {0};
    struct clt_source_frame frame = {
        .module = module->key.path,
        .offset = offset > INT64_MAX ? 0 : offset,
        .replaced = module->file.replaced,
    };
    uint64_t address = offset - 1;
    struct clt_scopes scopes = {.depth = 0};
    if (module->scopes && clt_scopes_find(module->scopes, address - module->dwarf_bias, &scopes))
        set_position_of_address(&frame, &scopes.unit, address - module->dwarf_bias);

    /* The line may be that of any function inlined here, so it is not given to the symbol. */
    if (scopes.lacks_functions && frame.line) {
        struct clt_source_frame line = frame;
        line.inlined = true;
        CLT_APPEND(list.frames, list.count, clt_source_frame_intern(&line));
        set_position(&frame, &scopes.unit, NULL, 0);
    }
    if (scopes.depth == 0) {
        set_function(&frame, symbol_at(module, address), NULL);
        CLT_APPEND(list.frames, list.count, clt_source_frame_intern(&frame));
    }
    for (size_t level = scopes.depth; level-- > 0;) {
        set_function_of_scope(&frame, module, &scopes, level, address);
        frame.inlined = level > 0;
        if (!frame.inlined || !is_own_inline(&frame))
            CLT_APPEND(list.frames, list.count, clt_source_frame_intern(&frame));
        if (level > 0)
            set_position_of_call(&frame, &scopes.unit, &scopes.functions[level]);
    }
    if (scopes.depth == 0)
        return (struct answer){list, frame.function, frame.function, NULL};
    return (struct answer){list, clt_scope_identity(&scopes.functions[scopes.depth - 1]),
                           clt_scope_identity(&scopes.functions[0]), NULL};
}

static struct answer *answer_at(struct clt_module_symbols *module, uint64_t offset)
{
    bool added;
    struct answer *answer =
        clt_table_get(&module->answers, &offset, sizeof offset, sizeof *answer, &added);
    if (added)
        *answer = look_up(module, offset);
    return answer;
}

/* Whether it is in a part that gcc has split off a function, to inline only the head of that. */
static bool is_in_part(struct clt_module_symbols *module, uint64_t offset)
{
    struct answer *answer = answer_at(module, offset);
    if (!answer->symbol && !(answer->symbol = symbol_at(module, offset - 1)))
        answer->symbol = "";
    return fnmatch("*.part.[0-9]*", answer->symbol, 0) == 0;
}

struct clt_frame_list clt_symbols_resolve(struct clt_module_symbols *module, uint64_t offset,
                                          uint64_t callee)
{
    if (!module)
        module = &no_module;
    if (!module->opened)
        open_module(module);
    const struct answer *answer = answer_at(module, offset);
    struct clt_frame_list list = answer->list;
    /* A head that calls its part is no frame of its own. A part that does so is recursing. */
    bool is_head = callee && answer->innermost &&
                   answer->innermost == answer_at(module, callee)->outermost &&
                   is_in_part(module, callee) && (list.count > 1 || !is_in_part(module, offset));
    return (struct clt_frame_list){list.frames + is_head, list.count - is_head};
}

static void forget_answers(struct clt_module_symbols *module)
{
    for (struct answer *answer = clt_table_first(&module->answers); answer;
         answer = clt_table_next(answer))
        free(answer->list.frames);
    clt_table_clear(&module->answers);
}

static void forget_modules(void)
{
    for (struct clt_module_symbols *module = clt_table_first(&modules); module;
         module = clt_table_next(module)) {
        forget_answers(module);
        clt_scope_index_free(module->scopes);
        dwfl_end(module->file.session);
    }
    clt_table_clear(&modules);
    forget_answers(&no_module);
}

void clt_backtrace_forget_all(void)
{
    forget_modules();
    clt_backtrace_forget_interned();
}
