/*
 * Finds the compilation unit, function and inlined functions at an address.
 *
 * libdw's own search needs .debug_aranges, which clang leaves out, and reads a unit from its start
 * for every address. This one sorts the ranges once.
 */
#ifndef CLT_REPORT_SYMBOLS_SCOPES_H
#define CLT_REPORT_SYMBOLS_SCOPES_H

#include <elfutils/libdw.h>

#define CLT_INLINE_DEPTH_MAX 64

struct clt_scopes {
    Dwarf_Die unit;                            /* the one with the line table */
    Dwarf_Die functions[CLT_INLINE_DEPTH_MAX]; /* outermost first */
    size_t depth;                              /* 0 if no function is described */
    bool lacks_functions; /* they are in a .dwo or .dwp file that libdw did not read */
};

struct clt_scope_index *clt_scope_index_new(Dwarf *dwarf);
void clt_scope_index_free(struct clt_scope_index *index);

/* False if no unit covers the address. */
bool clt_scopes_find(struct clt_scope_index *index, Dwarf_Addr address, struct clt_scopes *scopes);

/* The attribute `name` of a scope, or of the function that it is a copy of. */
Dwarf_Word clt_scope_number(Dwarf_Die *scope, unsigned name, Dwarf_Word otherwise);

/* The same for all copies of one function, whose names may differ by whether they are inlined. */
const void *clt_scope_identity(Dwarf_Die *scope);

#endif
