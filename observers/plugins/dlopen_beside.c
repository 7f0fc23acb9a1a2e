/*
 * Lends one library's symbols to one plug-in.
 *
 * As a layer, or as a loader's stand-in, this library is loaded RTLD_LOCAL. Promoting it to
 * RTLD_GLOBAL would offer its cl* exports to all code loaded later, drivers too. But the libraries
 * that one dlopen brings in see each other. So this writes an empty shared object that needs both,
 * opens it, and closes it again once the plug-in is bound.
 */
#include <dlfcn.h>
#include <elf.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/alloc.h"
#include "observers/plugins/plugin.h"

struct carrier {
    Elf64_Ehdr header;
    Elf64_Phdr segments[3];
    Elf64_Dyn dynamic[8];
    Elf64_Sym no_symbol;
    Elf64_Word hash[4];
    char strings[];
};

/* The linker's name for the ELF header of the module that holds this code. */
extern const Elf64_Ehdr __ehdr_start __attribute__((visibility("hidden")));

static void fill_carrier(struct carrier *carrier, size_t size, const char *path,
                         const char *provider)
{
    const size_t dynamic = offsetof(struct carrier, dynamic);
    const size_t strings = offsetof(struct carrier, strings);
    const size_t path_at = 1;
    const size_t provider_at = path_at + strlen(path) + 1;
    *carrier = (struct carrier){
        .header = {.e_type = ET_DYN,
                   .e_machine = __ehdr_start.e_machine,
                   .e_version = EV_CURRENT,
                   .e_phoff = offsetof(struct carrier, segments),
                   .e_flags = __ehdr_start.e_flags,
                   .e_ehsize = sizeof carrier->header,
                   .e_phentsize = sizeof carrier->segments[0],
                   .e_phnum = sizeof carrier->segments / sizeof carrier->segments[0]},
        .segments = {{.p_type = PT_LOAD,
                      .p_flags = PF_R | PF_W,
                      .p_filesz = size,
                      .p_memsz = size,
                      .p_align = (size_t)sysconf(_SC_PAGESIZE)},
                     {.p_type = PT_DYNAMIC,
                      .p_flags = PF_R | PF_W,
                      .p_offset = dynamic,
                      .p_vaddr = dynamic,
                      .p_filesz = sizeof carrier->dynamic,
                      .p_memsz = sizeof carrier->dynamic},
                     /* Without this one, the loader would make every stack executable. */
                     {.p_type = PT_GNU_STACK, .p_flags = PF_R | PF_W}},
        .dynamic = {{DT_NEEDED, {path_at}},
                    {DT_NEEDED, {provider_at}},
                    {DT_STRTAB, {strings}},
                    {DT_STRSZ, {size - strings}},
                    {DT_SYMTAB, {offsetof(struct carrier, no_symbol)}},
                    {DT_SYMENT, {sizeof carrier->no_symbol}},
                    {DT_HASH, {offsetof(struct carrier, hash)}},
                    {DT_NULL, {0}}},
        .hash = {1, 1, 0, 0}, /* one bucket and one chain, both empty */
    };
    memcpy(carrier->header.e_ident, __ehdr_start.e_ident, EI_NIDENT);
    memcpy(carrier->strings + path_at, path, strlen(path) + 1);
    memcpy(carrier->strings + provider_at, provider, strlen(provider) + 1);
}

/* Writing past RLIMIT_FSIZE would kill the process. */
static bool may_write(size_t size)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur >= size;
}

static int write_carrier(const char *path, const char *provider)
{
    size_t size = sizeof(struct carrier) + strlen(path) + strlen(provider) + 3;
    struct carrier *carrier = may_write(size) ? clt_alloc(size) : NULL;
    if (!carrier)
        return -1;
    fill_carrier(carrier, size, path, provider);
    int file = memfd_create("cltrack-plugin", MFD_CLOEXEC);
    if (file >= 0 && write(file, carrier, size) != (ssize_t)size) {
        close(file);
        file = -1;
    }
    clt_free(carrier);
    return file;
}

void *clt_dlopen_beside(const char *path, const char *provider)
{
    /* By number, because a debugger that opened "/proc/self/fd/N" would get its own file. */
    char process[32] = "";
    bool has_proc = readlink("/proc/self", process, sizeof process - 1) > 0;
    int file = has_proc ? write_carrier(path, provider) : -1;
    if (file < 0)
        return dlopen(path, RTLD_NOW | RTLD_LOCAL);

    char name[64];
    snprintf(name, sizeof name, "/proc/%s/fd/%d", process, file);
    void *carrier = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    void *plugin = carrier ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
    if (plugin)
        dlclose(carrier);
    close(file);
    return plugin;
}
