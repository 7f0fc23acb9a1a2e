/*
 * Finds what a loaded ELF file exports. Unlike dlsym it takes no lock, leaves dlerror alone, and
 * needs no handle that would keep the file loaded.
 */
#ifndef CLT_CORE_RUNTIME_EXPORTS_H
#define CLT_CORE_RUNTIME_EXPORTS_H

#include <elf.h>
#include <stddef.h>
#include <stdint.h>

/* The file must stay loaded while this is in use. */
struct clt_exports {
    uintptr_t bias;
    const Elf64_Dyn *dynamic; /* NULL if it has none */
};

struct clt_export {
    uintptr_t address; /* 0 if the file defines no such symbol */
    size_t size;
};

struct clt_export clt_export_find(const struct clt_exports *file, const char *name);

/* What the dynamic entry `tag` points to, or NULL. */
const void *clt_export_table(const struct clt_exports *file, Elf64_Sxword tag);

#endif
