/* The loaded files, and which of them are the program's. */
#ifndef CLT_CORE_SCAN_MODULES_H
#define CLT_CORE_SCAN_MODULES_H

#include <link.h>

#include "core/runtime/exports.h"
#include "core/scan/regions.h"

enum clt_owner {
    CLT_OWNER_OTHER,   /* only files that are not the program's need it */
    CLT_OWNER_PROGRAM, /* its data are roots */
    CLT_OWNER_DRIVER,  /* a driver, or a part that one has opened */
    CLT_OWNER_SYSTEM,  /* libc, the dynamic linker, a loader, a layer or a plug-in of ours */
};

struct clt_loaded {
    const struct link_map *map;
    struct clt_exports exports;
    const char *soname;
    size_t tls_size;
    enum clt_owner owner;
    bool is_needed;
};

/* Their images, sorted. Each tag points to a clt_loaded. */
const struct clt_ranges *clt_modules(void);

/* Adds the program's globals to the roots. It ends the scan if the heap is not glibc's. */
void clt_modules_read(const struct clt_ranges *regions, struct clt_roots *roots);

/* True too for an address outside any file, which may be generated code. */
bool clt_is_programs_code(uintptr_t address);

/* It ends the scan if this libc has no such symbol. */
struct clt_export clt_libc_symbol(const char *name);

/* The first word of libc's variables that equals `value`, or 0. */
uintptr_t clt_libc_find_word(uintptr_t value);

#endif
