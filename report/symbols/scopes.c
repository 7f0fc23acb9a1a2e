/* Sorted address ranges of a module's units, and of each unit's functions once it is asked for. */
#include "report/symbols/scopes.h"

#include <dwarf.h>
#include <stdlib.h>

#include "report/support/table.h"
#include "report/support/xalloc.h"

#define NESTING_MAX 256

struct range {
    Dwarf_Addr start;
    Dwarf_Addr end;
    Dwarf_Die entry;
};

struct ranges {
    struct range *items;
    size_t count;
};

struct clt_scope_index {
    struct ranges units;
    struct clt_table functions; /* a unit's address in memory to its struct ranges */
};

static int add_ranges(Dwarf_Die *entry, void *user)
{
    struct ranges *ranges = user;
    struct range range = {.entry = *entry};
    Dwarf_Addr base;
    for (ptrdiff_t next = 0;
         (next = dwarf_ranges(entry, next, &base, &range.start, &range.end)) > 0;) {
        /* Code that the linker dropped is left at address 0 or 1. */
        if (range.start > 1 && range.start < range.end)
            CLT_APPEND(ranges->items, ranges->count, range);
    }
    return DWARF_CB_OK;
}

static int by_start(const void *first, const void *second)
{
    const struct range *left = first, *right = second;
    return CLT_COMPARE(left->start, right->start);
}

static int by_containing(const void *key, const void *item)
{
    Dwarf_Addr address = *(const Dwarf_Addr *)key;
    const struct range *range = item;
    return address < range->start ? -1 : address >= range->end;
}

static struct range *find_range(const struct ranges *ranges, Dwarf_Addr address)
{
    if (ranges->count == 0)
        return NULL;
    return bsearch(&address, ranges->items, ranges->count, sizeof *ranges->items, by_containing);
}

struct clt_scope_index *clt_scope_index_new(Dwarf *dwarf)
{
    struct clt_scope_index *index = clt_xcalloc(1, sizeof *index);
    Dwarf_Die entry;
    uint8_t type;
    for (Dwarf_CU *unit = NULL;
         dwarf_get_units(dwarf, unit, &unit, NULL, &type, &entry, NULL) == 0;) {
        if (type == DW_UT_compile || type == DW_UT_skeleton)
            add_ranges(&entry, &index->units);
    }
    clt_array_sort(index->units.items, index->units.count, sizeof(struct range), by_start);
    return index;
}

void clt_scope_index_free(struct clt_scope_index *index)
{
    if (!index)
        return;
    for (struct ranges *ranges = clt_table_first(&index->functions); ranges;
         ranges = clt_table_next(ranges))
        free(ranges->items);
    clt_table_clear(&index->functions);
    free(index->units.items);
    free(index);
}

static const struct ranges *functions_of(struct clt_scope_index *index, Dwarf_Die *unit)
{
    bool added;
    struct ranges *ranges =
        clt_table_get(&index->functions, &unit->addr, sizeof unit->addr, sizeof *ranges, &added);
    if (!added)
        return ranges;
    /* With -gsplit-dwarf the functions are in a unit of another file. */
    Dwarf_Die split = {0};
    dwarf_cu_info(unit->cu, NULL, NULL, NULL, &split, NULL, NULL, NULL);
    dwarf_getfuncs(split.addr ? &split : unit, add_ranges, ranges, 0);
    clt_array_sort(ranges->items, ranges->count, sizeof(struct range), by_start);
    return ranges;
}

/* Moves `scope` to its child that covers the address, if it has one. */
static bool descend(Dwarf_Die *scope, Dwarf_Addr address)
{
    Dwarf_Die child;
    for (int end = dwarf_child(scope, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
        if (dwarf_haspc(&child, address) > 0) {
            *scope = child;
            return true;
        }
    }
    return false;
}

Dwarf_Word clt_scope_number(Dwarf_Die *scope, unsigned name, Dwarf_Word otherwise)
{
    Dwarf_Attribute attribute;
    Dwarf_Word value;
    return dwarf_formudata(dwarf_attr_integrate(scope, name, &attribute), &value) == 0 ? value
                                                                                       : otherwise;
}

const void *clt_scope_identity(Dwarf_Die *scope)
{
    Dwarf_Attribute name;
    return dwarf_attr_integrate(scope, DW_AT_name, &name) ? name.valp : scope->addr;
}

/* gcc may split the rest of a function off and inline it again, as a call from its own name. */
static bool is_rest_of(Dwarf_Die *inlined, Dwarf_Die *outer)
{
    return clt_scope_identity(inlined) == clt_scope_identity(outer) &&
           clt_scope_number(inlined, DW_AT_call_line, 0) ==
               clt_scope_number(inlined, DW_AT_decl_line, 0) &&
           clt_scope_number(inlined, DW_AT_call_column, 0) ==
               clt_scope_number(inlined, DW_AT_decl_column, 0);
}

bool clt_scopes_find(struct clt_scope_index *index, Dwarf_Addr address, struct clt_scopes *scopes)
{
    scopes->depth = 0;
    scopes->lacks_functions = false;
    struct range *unit = find_range(&index->units, address);
    if (!unit)
        return false;
    scopes->unit = unit->entry;
    struct range *function = find_range(functions_of(index, &unit->entry), address);
    if (!function) {
        uint8_t type = 0;
        dwarf_cu_info(unit->entry.cu, NULL, &type, NULL, NULL, NULL, NULL, NULL);
        scopes->lacks_functions = type == DW_UT_skeleton;
        return true;
    }

    Dwarf_Die scope = function->entry;
    scopes->functions[scopes->depth++] = scope;
    for (int nesting = 0; nesting < NESTING_MAX && descend(&scope, address); nesting++) {
        if (dwarf_tag(&scope) == DW_TAG_inlined_subroutine &&
            scopes->depth < CLT_INLINE_DEPTH_MAX &&
            !is_rest_of(&scope, &scopes->functions[scopes->depth - 1]))
            scopes->functions[scopes->depth++] = scope;
    }
    return true;
}
