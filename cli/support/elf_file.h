/* What the dynamic linker would find in a file. The file is read, and none of its code runs. */
#ifndef CLT_CLI_SUPPORT_ELF_FILE_H
#define CLT_CLI_SUPPORT_ELF_FILE_H

#include <gelf.h>
#include <stdbool.h>

#include "core/carrier.h"

struct clt_elf {
    int file;
    Elf *elf;
    GElf_Ehdr header;
};

/* NULL unless it is a 64-bit ELF file. */
struct clt_elf *clt_elf_open(const char *path);
/* Takes NULL too. Strings from the functions below last until then. */
void clt_elf_close(struct clt_elf *file);

/* Whether `test` holds for the name of any symbol that it exports. */
bool clt_elf_any_export(struct clt_elf *file, bool (*test)(const char *symbol, void *user),
                        void *user);
bool clt_elf_exports(struct clt_elf *file, const char *symbol);

/* The symbol versions that it defines, as an array to free. */
struct clt_symbol_version *clt_elf_versions(struct clt_elf *file, size_t *count);

/* The string of a dynamic entry such as DT_RUNPATH, or NULL. */
const char *clt_elf_dynamic_text(struct clt_elf *file, int tag);

bool clt_elf_has_section(struct clt_elf *file, const char *name);

#endif
