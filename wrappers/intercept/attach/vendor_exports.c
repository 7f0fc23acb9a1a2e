/* Extension functions that a vendor's libOpenCL.so exports. */
#include "wrappers/intercept/attach/vendor_exports.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

#include "core/linker_data.h"
#include "core/stack/elf_image.h"
#include "registry/track.h"
#include "wrappers/intercept/attach/loader.h"
#include "wrappers/intercept/attach/symbols.h"

struct exports {
    bool has[CLT_FUNCTION_COUNT];
    const void *address; /* of one of them, or NULL */
};

static const char *segment_start(const struct dl_phdr_info *module, int index)
{
    return (const char *)(module->dlpi_addr + module->dlpi_phdr[index].p_vaddr);
}

static bool holds(const struct dl_phdr_info *module, const void *address)
{
    for (int index = 0; index < module->dlpi_phnum; index++) {
        if (module->dlpi_phdr[index].p_type == PT_LOAD &&
            (uintptr_t)address - (uintptr_t)segment_start(module, index) <
                module->dlpi_phdr[index].p_memsz)
            return true;
    }
    return false;
}

/* Not memmem, which a sanitizer would stop from reading between a module's variables. */
__attribute__((no_sanitize("address", "thread"))) static bool
has_text(const char *bytes, size_t size, const char *text, size_t length)
{
    for (size_t start = 0; start + length <= size; start++) {
        size_t same = 0;
        while (same < length && bytes[start + same] == text[same])
            same++;
        if (same == length)
            return true;
    }
    return false;
}

static bool has_constant(const struct dl_phdr_info *module, const char *text, size_t length)
{
    for (int index = 0; index < module->dlpi_phnum; index++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[index];
        if (segment->p_type == PT_LOAD && (segment->p_flags & (PF_R | PF_W)) == PF_R &&
            has_text(segment_start(module, index), segment->p_filesz, text, length))
            return true;
    }
    return false;
}

/* Whether it links or calls dlsym, a module has the file's name and the function's as constants. */
static int uses_one(struct dl_phdr_info *module, size_t size, void *data)
{
    (void)size;
    static const char file[] = "libOpenCL.so";
    const struct exports *exports = data;
    if (holds(module, exports->address) || holds(module, file) ||
        !has_constant(module, file, strlen(file)))
        return 0;
    for (unsigned function = 0; function < CLT_FUNCTION_COUNT; function++) {
        const char *name = clt_function_name(function);
        if (exports->has[function] && has_constant(module, name, strlen(name) + 1))
            return 1;
    }
    return 0;
}

void clt_vendor_exports_note(void)
{
    void *loader = clt_loader_open_programs();
    struct exports exports = {0};
    for (unsigned function = 0; loader && function < CLT_FUNCTION_COUNT; function++) {
        const void *address =
            clt_load(clt_exports[function]) ? NULL : dlsym(loader, clt_function_name(function));
        exports.has[function] = address != NULL;
        exports.address = address ? address : exports.address;
    }
    if (exports.address) {
        clt_ledger_note_gap(CLT_GAP_VENDOR_EXPORTS);
        clt_linker_data_begin();
        if (clt_elf_image_each(uses_one, &exports))
            clt_ledger_note_gap(CLT_GAP_BYPASSED);
        clt_linker_data_end();
    }
    if (loader)
        dlclose(loader);
    dlerror();
}
