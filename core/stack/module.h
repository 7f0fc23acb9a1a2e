/* The modules met on stacks. One is never freed, and outlives both dlclose and fork. */
#ifndef CLT_CORE_STACK_MODULE_H
#define CLT_CORE_STACK_MODULE_H

#include "core/ledger/layout.h"
#include "core/stack/elf_image.h"

struct clt_module {
    uintptr_t mark; /* CLT_GUARD_LOADED if it was found loaded, and no file has been loaded since */
    struct clt_elf_image image; /* its name is the copy below */
    uint8_t build_id[CLT_BUILD_ID_MAX];
    bool is_ours;
    bool is_skipped;
    bool is_examined; /* for a language's runtime */
    uint64_t entry;   /* its ref in the low half, and the serial of that ledger in the high half */
    struct clt_module *next;
    char name[];
};

static inline struct clt_module *clt_module_of_mark(const uintptr_t *mark)
{
    return (struct clt_module *)((const char *)mark - offsetof(struct clt_module, mark));
}

/* Sets `*module`, to NULL for code outside any. Returns false when there is no memory. */
bool clt_module_find(uintptr_t address, struct clt_module **module);

/* Its entry in the ledger, which is made on first use; 0 when there is no memory. */
clt_ref clt_module_ref(struct clt_module *module);

/*
 * Whether a running function between the module's bounds is still the module's. If so, and loads
 * can be counted, it gets its mark.
 */
bool clt_module_is_loaded(struct clt_module *module);

/* Takes all marks away. A thread that finds clt_elf_image_loads changed trusts none before this. */
void clt_module_unmark_all(void);

static inline bool clt_module_holds(const struct clt_module *module, uintptr_t address)
{
    return module && address >= module->image.start && address < module->image.end;
}

#endif
