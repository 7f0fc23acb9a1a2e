/* The table of modules, which takes no lock so that a fork cannot catch it half-changed. */
#include "core/stack/module.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

#include "core/alloc.h"
#include "core/embedded.h"
#include "core/ledger/ledger.h"
#include "core/linker_data.h"
#include "core/lock.h"
#include "core/stack/guard.h"

#define BUCKETS 251

static struct clt_module *buckets[BUCKETS];

static bool is_module_of(const struct clt_module *module, const struct clt_elf_image *image)
{
    return module->image.start == image->start && module->image.end == image->end &&
           module->image.bias == image->bias && module->image.proof == image->proof &&
           module->image.build_id_length == image->build_id_length &&
           (!image->build_id ||
            memcmp(module->build_id, image->build_id, image->build_id_length) == 0) &&
           strcmp(module->name, image->name) == 0;
}

static struct clt_module *new_module(const struct clt_elf_image *image)
{
    size_t name_size = strlen(image->name) + 1;
    struct clt_module *module = clt_alloc(sizeof *module + name_size);
    if (!module)
        return NULL;
    module->image = *image;
    module->image.name = memcpy(module->name, image->name, name_size);
    if (image->build_id)
        memcpy(module->build_id, image->build_id, image->build_id_length);
    module->is_ours =
        *image->name && !clt_is_embedded() && clt_module_holds(module, (uintptr_t)buckets);
    return module;
}

static bool find_or_add(uintptr_t address, struct clt_module **module)
{
    struct clt_elf_image image;
    *module = NULL;
    if (!clt_elf_image_find(address, &image))
        return true;

    struct clt_module **bucket = &buckets[image.start % BUCKETS];
    struct clt_module *first = clt_load_acquire(*bucket);
    struct clt_module *made = NULL;
    do {
        for (*module = first; *module; *module = (*module)->next) {
            if (is_module_of(*module, &image)) {
                clt_free(made);
                return true;
            }
        }
        if (!made)
            made = new_module(&image);
        if (!made)
            return false;
        made->next = first;
    } while (!clt_cas(*bucket, &first, made));
    *module = made;
    return true;
}

bool clt_module_find(uintptr_t address, struct clt_module **module)
{
    clt_linker_data_begin();
    bool had_memory = find_or_add(address, module);
    clt_linker_data_end();
    return had_memory;
}

bool clt_module_is_loaded(struct clt_module *module)
{
    if (!clt_elf_image_is_loaded(&module->image, module->build_id))
        return false;
    if (clt_stack_word(clt_elf_image_loads) && !clt_load(module->mark))
        clt_store(module->mark, CLT_GUARD_LOADED);
    return true;
}

void clt_module_unmark_all(void)
{
    for (unsigned i = 0; i < BUCKETS; i++)
        for (struct clt_module *module = clt_load_acquire(buckets[i]); module;
             module = module->next)
            if (clt_load(module->mark))
                clt_store(module->mark, 0);
}

/* Undoes, in place, what the kernel does to a path in a line of /proc/self/maps. */
static void restore_path(char *path)
{
    static const char deleted[] = " (deleted)";
    static const char newline[] = "\\012";

    size_t length = strcspn(path, "\n");
    path[length] = '\0';
    if (length > strlen(deleted) && strcmp(path + length - strlen(deleted), deleted) == 0)
        path[length - strlen(deleted)] = '\0';
    for (char *at = strstr(path, newline); at; at = strstr(at, newline)) {
        const char *rest = at + strlen(newline);
        *at++ = '\n';
        memmove(at, rest, strlen(rest) + 1);
    }
}

/* The path of the file mapped at `address`, from malloc, or NULL. */
static char *mapped_path(uintptr_t address)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    if (!maps)
        return NULL;
    char *line = NULL;
    char *path = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, maps) > 0) {
        char *dash;
        if (strtoumax(line, &dash, 16) > address || strtoumax(dash + 1, NULL, 16) <= address)
            continue;
        char *slash = strchr(line, '/');
        if (slash) {
            restore_path(slash);
            path = strdup(slash);
        }
        break;
    }
    free(line);
    fclose(maps);
    return path;
}

/* The kernel is asked first: the working folder may have changed since the file was opened. */
static clt_ref intern_path(const struct clt_module *module)
{
    if (module->name[0] == '/')
        return clt_ledger_intern(module->name, strlen(module->name));

    const char *name = *module->name ? module->name : (const char *)getauxval(AT_EXECFN);
    struct clt_shield shield;
    clt_shield_raise(&shield);
    char *path = mapped_path(module->image.start);
    if (!path)
        path = realpath(name, NULL);

    const char *best = path ? path : name;
    clt_ref blob = clt_ledger_intern(best, strlen(best));
    free(path);
    clt_shield_lower(&shield);
    return blob;
}

clt_ref clt_module_ref(struct clt_module *module)
{
    uint64_t serial = clt_load(clt_ledger_serial);
    uint64_t known = clt_load_acquire(module->entry);
    if (known && known >> 32 == serial)
        return (clt_ref)known;

    clt_ref path = intern_path(module);
    clt_ref ref = path ? clt_ledger_alloc(sizeof(struct clt_ledger_module)) : 0;
    if (!ref)
        return 0;
    struct clt_ledger_module *entry = clt_ledger_at(ref);
    entry->bias = module->image.bias;
    entry->start = module->image.start;
    entry->end = module->image.end;
    entry->path = path;
    entry->build_id_length = module->image.build_id_length;
    memcpy(entry->build_id, module->build_id, sizeof entry->build_id);
    return clt_cas(module->entry, &known, serial << 32 | ref) ? ref : (clt_ref)known;
}
