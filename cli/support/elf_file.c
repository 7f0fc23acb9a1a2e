/* Reads an ELF file's dynamic sections with libelf. */
#include "cli/support/elf_file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "report/support/file.h"
#include "report/support/xalloc.h"

struct clt_elf *clt_elf_open(const char *path)
{
    int descriptor = clt_file_open_regular(path);
    if (descriptor < 0)
        return NULL;
    elf_version(EV_CURRENT);
    struct clt_elf *file = clt_xcalloc(1, sizeof *file);
    file->file = descriptor;
    file->elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    if (gelf_getehdr(file->elf, &file->header) && gelf_getclass(file->elf) == ELFCLASS64)
        return file;
    clt_elf_close(file);
    return NULL;
}

void clt_elf_close(struct clt_elf *file)
{
    if (!file)
        return;
    elf_end(file->elf);
    close(file->file);
    free(file);
}

/* The section of `type`, or NULL. `*strings` is the section that its names are in. */
static Elf_Data *section_of(struct clt_elf *file, unsigned type, size_t *strings)
{
    *strings = 0;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) && header.sh_type == type) {
            *strings = header.sh_link;
            return elf_getdata(section, NULL);
        }
    }
    return NULL;
}

bool clt_elf_any_export(struct clt_elf *file, bool (*test)(const char *symbol, void *user),
                        void *user)
{
    size_t strings;
    Elf_Data *symbols = section_of(file, SHT_DYNSYM, &strings);
    GElf_Sym symbol;
    for (int index = 0; gelf_getsym(symbols, index, &symbol); index++) {
        if (symbol.st_shndx == SHN_UNDEF || GELF_ST_BIND(symbol.st_info) == STB_LOCAL)
            continue;
        const char *name = elf_strptr(file->elf, strings, symbol.st_name);
        if (name && test(name, user))
            return true;
    }
    return false;
}

static bool is_named(const char *symbol, void *wanted)
{
    return strcmp(symbol, wanted) == 0;
}

bool clt_elf_exports(struct clt_elf *file, const char *symbol)
{
    return clt_elf_any_export(file, is_named, (void *)symbol);
}

struct clt_symbol_version *clt_elf_versions(struct clt_elf *file, size_t *count)
{
    size_t strings;
    Elf_Data *definitions = section_of(file, SHT_GNU_verdef, &strings);
    struct clt_symbol_version *versions = NULL;
    *count = 0;
    GElf_Verdef definition;
    GElf_Verdaux name;
    for (int at = 0; gelf_getverdef(definitions, at, &definition) &&
                     gelf_getverdaux(definitions, at + (int)definition.vd_aux, &name);
         at += (int)definition.vd_next) {
        struct clt_symbol_version version = {elf_strptr(file->elf, strings, name.vda_name),
                                             definition.vd_hash, definition.vd_flags,
                                             definition.vd_ndx};
        if (version.name)
            CLT_APPEND(versions, *count, version);
        if ((int)definition.vd_next <= 0)
            break;
    }
    return versions;
}

const char *clt_elf_dynamic_text(struct clt_elf *file, int tag)
{
    size_t strings;
    Elf_Data *entries = section_of(file, SHT_DYNAMIC, &strings);
    GElf_Dyn entry;
    for (int index = 0; gelf_getdyn(entries, index, &entry); index++) {
        if (entry.d_tag == tag)
            return elf_strptr(file->elf, strings, entry.d_un.d_val);
    }
    return NULL;
}

bool clt_elf_has_section(struct clt_elf *file, const char *name)
{
    size_t names = 0;
    elf_getshdrstrndx(file->elf, &names);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        GElf_Shdr header;
        const char *found =
            gelf_getshdr(section, &header) ? elf_strptr(file->elf, names, header.sh_name) : NULL;
        if (found && strcmp(found, name) == 0)
            return true;
    }
    return false;
}
