/* The search for debug files. libdw's own would ask servers unbidden, and wait on a FIFO. */
#include "report/symbols/debug_file.h"

#include <elfutils/libdwelf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/ledger/layout.h"
#include "report/support/file.h"
#include "report/support/xalloc.h"
#include "report/symbols/debuginfod.h"

#define DEBUG_ROOT "/usr/lib/debug"

static bool has_build_id(int descriptor, const uint8_t *wanted, size_t length)
{
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    const void *found = NULL;
    ssize_t found_length = elf ? dwelf_elf_gnu_build_id(elf, &found) : -1;
    /* The ledger keeps only the start of a very long id. */
    bool same = found && found_length >= (ssize_t)length && memcmp(found, wanted, length) == 0;
    elf_end(elf);
    return same;
}

/* The CRC-32 of .gnu_debuglink, which identifies a debug file that has no build id. */
static uint32_t checksum(int descriptor)
{
    uint32_t sum = UINT32_MAX;
    uint8_t bytes[BUFSIZ];
    ssize_t count;
    for (off_t at = 0; (count = pread(descriptor, bytes, sizeof bytes, at)) > 0; at += count) {
        for (ssize_t index = 0; index < count; index++) {
            sum ^= bytes[index];
            for (int bit = 0; bit < 8; bit++)
                sum = sum >> 1 ^ (sum & 1 ? 0xedb88320 : 0);
        }
    }
    return ~sum;
}

static int open_by_build_id(const uint8_t *build_id, size_t length, char **path)
{
    if (length < 2 || length > CLT_BUILD_ID_MAX)
        return -1;
    char digits[2 * CLT_BUILD_ID_MAX + 1];
    for (size_t index = 0; index < length; index++)
        snprintf(digits + 2 * index, 3, "%02x", build_id[index]);
    char *candidate = clt_xasprintf(DEBUG_ROOT "/.build-id/%.2s/%s.debug", digits, digits + 2);
    int descriptor = clt_file_open_regular(candidate);
    if (descriptor >= 0 && path)
        *path = candidate;
    else
        free(candidate);
    return descriptor;
}

static int download(const uint8_t *build_id, size_t length, char **path)
{
    char *cached = NULL;
    int descriptor = clt_debuginfod_open(build_id, length, &cached);
    if (descriptor >= 0 && !has_build_id(descriptor, build_id, length)) {
        close(descriptor);
        descriptor = -1;
    }
    if (descriptor >= 0 && path)
        *path = cached;
    else
        free(cached);
    return descriptor;
}

/* The file in which dwz keeps what several debug files share. libdw finds a local one by itself. */
static int download_shared_file(Dwfl_Module *module, char **path)
{
    Dwarf_Addr bias;
    const char *name;
    const void *build_id;
    ssize_t length =
        dwelf_dwarf_gnu_debugaltlink(dwfl_module_getdwarf(module, &bias), &name, &build_id);
    return length > 0 && access(name, R_OK) != 0 ? download(build_id, length, path) : -1;
}

static int find_debug_file(Dwfl_Module *module, void **user, const char *name, Dwarf_Addr base,
                           const char *file, const char *link, GElf_Word link_checksum, char **path)
{
    (void)user, (void)base, (void)file;
    /* Once DWARF is loaded, the request is for dwz's shared file. */
    Dwarf_Addr dwarf_bias;
    dwfl_module_info(module, NULL, NULL, NULL, &dwarf_bias, NULL, NULL, NULL);
    if (dwarf_bias != (Dwarf_Addr)-1)
        return download_shared_file(module, path);

    const uint8_t *build_id;
    GElf_Addr address;
    int length = dwfl_module_build_id(module, &build_id, &address);
    int descriptor = length > 0 ? open_by_build_id(build_id, length, path) : -1;

    static const char *const places[][2] = {{"", ""}, {"", ".debug/"}, {DEBUG_ROOT, ""}};
    int folder_length = (int)(basename(name) - name);
    for (size_t index = 0; descriptor < 0 && link && index < sizeof places / sizeof *places;
         index++) {
        char *candidate = clt_xasprintf("%s%.*s%s%s", places[index][0], folder_length, name,
                                        places[index][1], link);
        descriptor = strcmp(candidate, name) != 0 ? clt_file_open_regular(candidate) : -1;
        if (descriptor >= 0 && (length > 0 ? has_build_id(descriptor, build_id, length)
                                           : checksum(descriptor) == link_checksum)) {
            *path = candidate;
            break;
        }
        if (descriptor >= 0)
            close(descriptor);
        descriptor = -1;
        free(candidate);
    }
    return descriptor < 0 && length > 0 ? download(build_id, length, path) : descriptor;
}

struct clt_debug_file clt_debug_file_open(const char *path, const uint8_t *build_id,
                                          size_t build_id_length)
{
    static const Dwfl_Callbacks callbacks = {
        .find_debuginfo = find_debug_file,
        .section_address = dwfl_offline_section_address,
    };
    struct clt_debug_file file = {0};
    int descriptor = clt_file_open_regular(path);
    if (descriptor >= 0 && build_id_length &&
        !has_build_id(descriptor, build_id, build_id_length)) {
        close(descriptor);
        descriptor = -1;
        file.replaced = true;
    }
    if (descriptor < 0)
        descriptor = open_by_build_id(build_id, build_id_length, NULL);
    if (descriptor < 0)
        descriptor = download(build_id, build_id_length, NULL);
    if (descriptor < 0)
        return file;

    file.replaced = false;
    file.session = clt_xcheck(dwfl_begin(&callbacks));
    file.module = dwfl_report_elf(file.session, path, path, descriptor, 0, true);
    if (!file.module)
        close(descriptor);
    dwfl_report_end(file.session, NULL, NULL);
    return file;
}
