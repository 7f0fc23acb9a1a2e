/*
 * The static library's public functions. Each is one jump through a table, which leads to the
 * embedded code, or else to libcltrack.so where the process has that too, as under the command.
 * So there is one registry, and it is of the command's own release.
 */
#include <dlfcn.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "config.h"
#include "core/atomic.h"
#include "core/channel/message.h"
#include "core/log.h"
#include "core/stack/elf_image.h"

/* The build gives each jump its function's name, and makes the function itself local. */
#if defined(__x86_64__)
#define JUMP(slot) "endbr64\n jmp *" slot "(%rip)\n"
#elif defined(__aarch64__)
#define JUMP(slot) "hint 34\n adrp x16, " slot "\n ldr x16, [x16, :lo12:" slot "]\n br x16\n"
#endif

/* Hidden, so that a shared library with this inside neither takes its host's calls nor loses its
 * own. */
#define SYMBOL(name)                                                                               \
    void own_##name(void) __asm__(#name);                                                          \
    CLT_HIDDEN void *clt_slot_##name = (void *)own_##name;                                         \
    __asm__(".pushsection .text\n .p2align 4\n .globl clt_jump_" #name "\n"                        \
            ".hidden clt_jump_" #name "\n .type clt_jump_" #name ", %function\n"                   \
            "clt_jump_" #name ": .cfi_startproc\n" JUMP("clt_slot_" #name) ".cfi_endproc\n"        \
                                                                           ".size clt_jump_" #name \
                                                                           ", . - clt_jump_" #name \
                                                                           "\n .popsection");
#include "static/symbols.inc"
#undef SYMBOL

static const struct {
    const char *name;
    void **slot;
} symbols[] = {
#define SYMBOL(name) {#name, &clt_slot_##name},
#include "static/symbols.inc"
};

#define SYMBOL_COUNT (sizeof symbols / sizeof *symbols)

static void *open_layer(void)
{
    for (const char *list = secure_getenv("OPENCL_LAYERS"); list && *list;) {
        char path[PATH_MAX];
        size_t length = strcspn(list, ":");
        snprintf(path, sizeof path, "%.*s", (int)length, list);
        if (fnmatch(CLT_LIBRARY_PATTERN, basename(path), 0) == 0)
            return dlopen(path, RTLD_LAZY);
        list += length + (list[length] == ':');
    }
    return NULL;
}

static void *open_shared(void)
{
    void *shared = dlopen(CLT_LIBRARY_FILE, RTLD_LAZY | RTLD_NOLOAD);
    if (!shared)
        shared = open_layer();
    if (!shared && secure_getenv(CLT_CHANNEL_VARIABLE))
        shared = dlopen(CLT_LIBRARY_FILE, RTLD_LAZY);
    return shared;
}

static void lead_to(void *shared)
{
    for (size_t i = 0; i < SYMBOL_COUNT; i++) {
        if (dlsym(shared, symbols[i].name))
            continue;
        if (secure_getenv(CLT_CHANNEL_VARIABLE))
            clt_log("this program has cltrack " CLT_VERSION_TEXT " built in, and the command's "
                    "library lacks %s: use a command that is no older",
                    symbols[i].name);
        return;
    }
    for (size_t i = 0; i < SYMBOL_COUNT; i++)
        *symbols[i].slot = dlsym(shared, symbols[i].name);
}

/* As -z nodelete does for libcltrack.so: the exit handler and the drivers' callbacks lead here. */
static void stay_loaded(void)
{
    const char *file = clt_embedding_file();
    if (file && *file)
        dlopen(file, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

/* After the library's other first constructors, and before the user's. */
__attribute__((constructor(102))) static void choose_library(void)
{
    int saved_errno = errno;
    stay_loaded();
    void *shared = open_shared();
    if (shared)
        lead_to(shared);
    dlerror();
    errno = saved_errno;
}
