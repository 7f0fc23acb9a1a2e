/* The list of runtimes, which only grows and takes no lock. */
#include "core/stack/runtimes.h"

#include <link.h>

#include "core/alloc.h"
#include "core/ledger/ledger.h"

struct found {
    const struct clt_module *module;
    const struct found *next;
    struct clt_runtime runtime; /* the start of its kind's state */
};

static const struct clt_runtime_kind *const kinds[] = {&clt_python, &clt_java};

static const struct found *newest;
static uint32_t unknown_gap; /* 0 while runtimes are off */

/* These find a runtime that the program is linked to, though no stack reaches as far as it. */
extern const char PyGILState_GetThisThreadState[] __attribute__((weak, visibility("default")));
extern const char JNI_GetCreatedJavaVMs[] __attribute__((weak, visibility("default")));

static bool add(const struct clt_module *module, const struct clt_runtime_kind *kind,
                const struct clt_exports *file)
{
    struct found *made = clt_alloc(offsetof(struct found, runtime) + kind->size);
    if (!made) {
        clt_ledger_note_gap(CLT_LEDGER_GAP_MEMORY);
        return false;
    }
    made->module = module;
    kind->open(&made->runtime, file);
    made->next = clt_load_acquire(newest);
    do {
        for (const struct found *other = made->next; other; other = other->next) {
            if (other->module == module && other->runtime.read == made->runtime.read) {
                clt_free(made);
                return true;
            }
        }
    } while (!clt_cas(newest, &made->next, made));
    return true;
}

static void examine(struct clt_module *module)
{
    if (clt_load_acquire(module->is_examined))
        return;
    struct clt_exports file = {module->image.bias, module->image.dynamic};
    for (size_t i = 0; i < sizeof kinds / sizeof(void *); i++)
        if (clt_export_find(&file, kinds[i]->symbol).address && !add(module, kinds[i], &file))
            return;
    clt_store_release(module->is_examined, true);
}

static void examine_at(uintptr_t address)
{
    struct clt_module *module;
    if (address && clt_module_find(address, &module) && module)
        examine(module);
}

/* A JVM's own file is on no stack that can be unwound: that ends in the code that it generates. */
static int find_jvm(struct dl_phdr_info *loaded, size_t size, void *result)
{
    (void)size;
    struct clt_exports file = {loaded->dlpi_addr, NULL};
    for (unsigned i = 0; i < loaded->dlpi_phnum; i++)
        if (loaded->dlpi_phdr[i].p_type == PT_DYNAMIC)
            file.dynamic = (const Elf64_Dyn *)(file.bias + loaded->dlpi_phdr[i].p_vaddr);
    uintptr_t *address = result;
    *address = clt_export_find(&file, clt_java.symbol).address;
    return *address != 0;
}

void clt_runtimes_enable(uint32_t gap)
{
    if (clt_exchange(unknown_gap, gap))
        return;
    examine_at((uintptr_t)PyGILState_GetThisThreadState);
    examine_at((uintptr_t)JNI_GetCreatedJavaVMs);
}

void clt_runtimes_look_in(struct clt_module *module)
{
    uintptr_t jvm = 0;
    if (!clt_load(unknown_gap))
        return;
    if (module)
        examine(module);
    else if (clt_elf_image_each(find_jvm, &jvm))
        examine_at(jvm);
}

bool clt_runtimes_exist(void)
{
    return clt_load_acquire(newest) != NULL;
}

static bool is_loaded(const struct clt_module *module)
{
    struct clt_module *now;
    if (module->image.proof == CLT_PROOF_UNLOADS)
        return clt_module_find(module->image.start, &now) && now == module;
    return module->image.proof == CLT_PROOF_NEEDLESS ||
           clt_elf_image_is_loaded(&module->image, module->build_id);
}

void clt_runtimes_read(struct clt_runtime_frames *frames, unsigned limit)
{
    frames->depth = 0;
    for (const struct found *found = clt_load_acquire(newest); found; found = found->next) {
        unsigned end = frames->depth + limit;
        frames->limit = end < CLT_STACK_DEPTH_MAX ? end : CLT_STACK_DEPTH_MAX;
        struct clt_runtime *runtime = (struct clt_runtime *)&found->runtime;
        if (is_loaded(found->module) && !runtime->read(runtime, frames))
            clt_ledger_note_gap(clt_load(unknown_gap));
    }
}

bool clt_runtimes_interpret_at(uintptr_t address)
{
    for (const struct found *found = clt_load_acquire(newest); found; found = found->next)
        if (address - 1 - found->runtime.interpreter.address < found->runtime.interpreter.size)
            return true;
    return false;
}
