/* Lays out a carrier: one writable segment, with the tables that the dynamic linker insists on. */
#include "core/carrier.h"

#include <elf.h>
#include <string.h>
#include <unistd.h>

struct definition {
    Elf64_Verdef version;
    Elf64_Verdaux name;
};

struct image {
    Elf64_Ehdr header;
    Elf64_Phdr segments[3];
    Elf64_Dyn dynamic[12];
    Elf64_Sym no_symbol;
    Elf64_Word hash[4];
    Elf64_Half no_symbols_version;
    struct definition definitions[]; /* and then the strings */
};

/* The linker's name for the ELF header of the module that holds this code. */
extern const Elf64_Ehdr __ehdr_start __attribute__((visibility("hidden")));

static size_t strings_offset(const struct clt_carrier *carrier)
{
    return sizeof(struct image) + carrier->version_count * sizeof(struct definition);
}

size_t clt_carrier_size(const struct clt_carrier *carrier)
{
    size_t size = strings_offset(carrier) + 1 + strlen(carrier->needed[0]) + 1 +
                  strlen(carrier->needed[1]) + 1;
    for (size_t index = 0; index < carrier->version_count; index++)
        size += strlen(carrier->versions[index].name) + 1;
    return size + (carrier->soname ? strlen(carrier->soname) + 1 : 0);
}

struct strings {
    char *bytes;
    size_t size;
};

static Elf64_Word add_string(struct strings *strings, const char *text)
{
    size_t start = strings->size;
    strings->size = (size_t)(stpcpy(strings->bytes + start, text) + 1 - strings->bytes);
    return (Elf64_Word)start;
}

static void fill_versions(struct image *image, const struct clt_carrier *carrier,
                          struct strings *strings)
{
    for (size_t index = 0; index < carrier->version_count; index++) {
        const struct clt_symbol_version *version = &carrier->versions[index];
        image->definitions[index] = (struct definition){
            .version = {.vd_version = VER_DEF_CURRENT,
                        .vd_flags = version->flags,
                        .vd_ndx = version->index,
                        .vd_cnt = 1,
                        .vd_hash = version->hash,
                        .vd_aux = offsetof(struct definition, name),
                        .vd_next =
                            index + 1 < carrier->version_count ? sizeof(struct definition) : 0},
            .name = {.vda_name = add_string(strings, version->name)},
        };
    }
}

static void fill_dynamic(struct image *image, const struct clt_carrier *carrier)
{
    struct strings strings = {(char *)image + strings_offset(carrier), 1};
    *strings.bytes = '\0';
    Elf64_Dyn *entry = image->dynamic;
    *entry++ = (Elf64_Dyn){DT_NEEDED, {add_string(&strings, carrier->needed[0])}};
    *entry++ = (Elf64_Dyn){DT_NEEDED, {add_string(&strings, carrier->needed[1])}};
    if (carrier->soname)
        *entry++ = (Elf64_Dyn){DT_SONAME, {add_string(&strings, carrier->soname)}};
    if (carrier->version_count) {
        fill_versions(image, carrier, &strings);
        *entry++ = (Elf64_Dyn){DT_VERDEF, {offsetof(struct image, definitions)}};
        *entry++ = (Elf64_Dyn){DT_VERDEFNUM, {carrier->version_count}};
        *entry++ = (Elf64_Dyn){DT_VERSYM, {offsetof(struct image, no_symbols_version)}};
    }
    *entry++ = (Elf64_Dyn){DT_STRTAB, {strings_offset(carrier)}};
    *entry++ = (Elf64_Dyn){DT_STRSZ, {strings.size}};
    *entry++ = (Elf64_Dyn){DT_SYMTAB, {offsetof(struct image, no_symbol)}};
    *entry++ = (Elf64_Dyn){DT_SYMENT, {sizeof image->no_symbol}};
    *entry = (Elf64_Dyn){DT_HASH, {offsetof(struct image, hash)}};
}

void clt_carrier_fill(void *bytes, const struct clt_carrier *carrier)
{
    struct image *image = bytes;
    const size_t size = clt_carrier_size(carrier);
    const size_t dynamic = offsetof(struct image, dynamic);
    *image = (struct image){
        .header = {.e_type = ET_DYN,
                   .e_machine = __ehdr_start.e_machine,
                   .e_version = EV_CURRENT,
                   .e_phoff = offsetof(struct image, segments),
                   .e_flags = __ehdr_start.e_flags,
                   .e_ehsize = sizeof image->header,
                   .e_phentsize = sizeof image->segments[0],
                   .e_phnum = sizeof image->segments / sizeof image->segments[0]},
        .segments = {{.p_type = PT_LOAD,
                      .p_flags = PF_R | PF_W,
                      .p_filesz = size,
                      .p_memsz = size,
                      .p_align = (size_t)sysconf(_SC_PAGESIZE)},
                     {.p_type = PT_DYNAMIC,
                      .p_flags = PF_R | PF_W,
                      .p_offset = dynamic,
                      .p_vaddr = dynamic,
                      .p_filesz = sizeof image->dynamic,
                      .p_memsz = sizeof image->dynamic},
                     /* Without this one, the loader would make every stack executable. */
                     {.p_type = PT_GNU_STACK, .p_flags = PF_R | PF_W}},
        .hash = {1, 1, 0, 0}, /* one bucket and one chain, both empty */
    };
    memcpy(image->header.e_ident, __ehdr_start.e_ident, EI_NIDENT);
    fill_dynamic(image, carrier);
}
