/* Walks the dynamic linker's list without its lock, which a thread of the parent may hold. */
#include "core/scan/modules.h"

#include <string.h>

#include "core/runtime/runtime.h"
#include "core/stack/elf_image.h"

static struct clt_ranges images;
static const struct clt_loaded *libc;
static struct clt_ranges libc_words; /* each is one value, tagged with its address */

static struct clt_loaded *file_of(const struct clt_range *image)
{
    return (struct clt_loaded *)image->tag;
}

static bool exports(const struct clt_loaded *file, const char *name)
{
    return clt_export_find(&file->exports, name).address != 0;
}

static const char *name_in(const struct clt_loaded *file, const Elf64_Dyn *entry)
{
    return (const char *)clt_export_table(&file->exports, DT_STRTAB) + entry->d_un.d_val;
}

static const char *soname_of(const struct clt_loaded *file)
{
    for (const Elf64_Dyn *entry = file->exports.dynamic; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_SONAME)
            return name_in(file, entry);
    return basename(file->map->l_name);
}

static enum clt_owner owner_by_exports(const struct clt_loaded *file)
{
    if (!*file->map->l_name)
        return CLT_OWNER_OTHER;
    if (file == libc || exports(file, "_rtld_global") || exports(file, "clInitLayer") ||
        exports(file, "clt_plugin_init") || strstr(file->soname, "libOpenCL.so"))
        return CLT_OWNER_SYSTEM;
    /* Loaders find a driver by one of these. Clover opens parts that are not linked to it. */
    bool is_driver = exports(file, "clGetExtensionFunctionAddress") ||
                     exports(file, "clIcdGetPlatformIDsKHR") ||
                     strstr(file->map->l_name, "/gallium-pipe/");
    return is_driver ? CLT_OWNER_DRIVER : CLT_OWNER_OTHER;
}

static void add_file(struct clt_loaded *file, const struct link_map *map)
{
    struct clt_elf_image image;
    if (!clt_elf_image_find((uintptr_t)map->l_ld, &image))
        return;
    *file = (struct clt_loaded){
        .map = map, .exports = {map->l_addr, map->l_ld}, .tls_size = image.tls_size};
    file->soname = soname_of(file);
    /* The first file that has a symbol is the one whose definition counts. */
    if (!libc && exports(file, "malloc"))
        libc = file;
    if (exports(file, clt_java.symbol))
        clt_scan_end(CLT_SCAN_FOREIGN_HEAP);
    file->owner = owner_by_exports(file);
    clt_ranges_add(&images, image.start, image.end, (uintptr_t)file);
}

static void each_need(struct clt_loaded *file,
                      void (*visit)(struct clt_loaded *file, struct clt_loaded *needed))
{
    for (const Elf64_Dyn *entry = file->exports.dynamic; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag != DT_NEEDED)
            continue;
        const char *name = basename(name_in(file, entry));
        CLT_EACH_RANGE (image, &images)
            if (strcmp(file_of(image)->soname, name) == 0)
                visit(file, file_of(image));
    }
}

/* Nothing records who opened a file. A driver's own parts are known by being linked to it. */
static void note_need(struct clt_loaded *file, struct clt_loaded *needed)
{
    needed->is_needed = true;
    if (needed->owner == CLT_OWNER_DRIVER && file->owner == CLT_OWNER_OTHER && *file->map->l_name)
        file->owner = CLT_OWNER_DRIVER;
}

static void give_to_program(struct clt_loaded *user, struct clt_loaded *file)
{
    (void)user;
    if (file->owner == CLT_OWNER_OTHER) {
        file->owner = CLT_OWNER_PROGRAM;
        each_need(file, give_to_program);
    }
}

static void add_data(struct clt_ranges *list, const struct clt_range *image,
                     const struct clt_ranges *regions)
{
    CLT_EACH_RANGE (region, regions)
        clt_ranges_add(list, region->start > image->start ? region->start : image->start,
                       region->end < image->end ? region->end : image->end, 0);
}

/* Backwards, since a search finds the last of equal ranges. */
static void index_libc(const struct clt_range *image, const struct clt_ranges *regions)
{
    struct clt_ranges parts = {0};
    add_data(&parts, image, regions);
    CLT_EACH_RANGE (part, &parts)
        for (uintptr_t at = clt_round_up(part->end, CLT_WORD); (at -= CLT_WORD) >= part->start;)
            if (clt_word_at(at))
                clt_ranges_add(&libc_words, clt_word_at(at), clt_word_at(at) + 1, at);
    clt_ranges_sort(&libc_words);
}

void clt_modules_read(const struct clt_ranges *regions, struct clt_roots *roots)
{
    size_t count = 0;
    for (const struct link_map *map = _r_debug.r_map; map; map = map->l_next)
        count++;
    struct clt_loaded *files = clt_scan_alloc(count * sizeof *files);
    for (const struct link_map *map = _r_debug.r_map; map; map = map->l_next)
        add_file(files++, map);
    if (!libc || !exports(libc, "gnu_get_libc_version"))
        clt_scan_end(CLT_SCAN_FOREIGN_HEAP);

    clt_ranges_sort(&images);
    CLT_EACH_RANGE (image, &images)
        each_need(file_of(image), note_need);
    CLT_EACH_RANGE (image, &images)
        if (!file_of(image)->is_needed)
            give_to_program(NULL, file_of(image));
    CLT_EACH_RANGE (image, &images) {
        clt_ranges_add(&roots->holes, image->start, image->end, 0);
        if (file_of(image) == libc)
            index_libc(image, regions);
        else if (file_of(image)->owner == CLT_OWNER_PROGRAM)
            add_data(&roots->words, image, regions);
    }
}

const struct clt_ranges *clt_modules(void)
{
    return &images;
}

bool clt_is_programs_code(uintptr_t address)
{
    const struct clt_range *image = clt_ranges_find(&images, address);
    return !image || file_of(image)->owner == CLT_OWNER_PROGRAM;
}

struct clt_export clt_libc_symbol(const char *name)
{
    struct clt_export symbol = clt_export_find(&libc->exports, name);
    if (!symbol.address)
        clt_scan_end(CLT_SCAN_FOREIGN_HEAP);
    return symbol;
}

uintptr_t clt_libc_find_word(uintptr_t value)
{
    const struct clt_range *word = clt_ranges_find(&libc_words, value);
    return word ? word->tag : 0;
}
