/* What the dynamic linker knows about the ELF file that is loaded at an address. */
#ifndef CLT_CORE_STACK_ELF_IMAGE_H
#define CLT_CORE_STACK_ELF_IMAGE_H

#include <dlfcn.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/atomic.h"

#if defined(DLFO_STRUCT_HAS_EH_DBASE) && !defined(CLT_WITHOUT_FIND_OBJECT)
#define CLT_HAS_FIND_OBJECT 1
#else
#define CLT_HAS_FIND_OBJECT 0
#endif

/* How to tell later that the file at an address is still the same one. */
enum clt_elf_image_proof {
    CLT_PROOF_NEEDLESS, /* it can never be unloaded */
    CLT_PROOF_IDENTITY, /* clt_elf_image_is_loaded */
    CLT_PROOF_UNLOADS,  /* clt_elf_image_unloads has not changed */
};

struct clt_elf_image {
    uintptr_t start;
    uintptr_t end;
    uintptr_t bias;
    const char *name;        /* as it was opened, so perhaps relative; "" for the program */
    const uint8_t *build_id; /* inside the image */
    const void *dynamic;     /* its dynamic section, or NULL */
    size_t tls_size;         /* of its thread-local variables */
    uint32_t build_id_length;
    enum clt_elf_image_proof proof;
};

/* Describes the file that holds `address`, which must stay loaded while `image` is in use. */
bool clt_elf_image_find(uintptr_t address, struct clt_elf_image *image);

/*
 * Whether the file that now holds a running function between `image`'s start and end has that
 * name and `build_id`. `image->name` must be a copy. It takes no lock.
 */
bool clt_elf_image_is_loaded(const struct clt_elf_image *image, const uint8_t *build_id);

/* The dynamic linker's own count of the files loaded so far, or else a word that is always 0. */
extern CLT_HIDDEN const uintptr_t *clt_elf_image_loads;

/* The name of the file that has the static library in it. NULL in the shared library. */
const char *clt_embedding_file(void);

/* One more than the number of files unloaded so far. It takes the dynamic linker's lock. */
uintptr_t clt_elf_image_unloads(void);

/* dl_iterate_phdr, in a way that is safe beside a fork. */
struct dl_phdr_info;
int clt_elf_image_each(int (*visit)(struct dl_phdr_info *, size_t, void *), void *user);

#endif
