/* Turns handles, pointers, regions and kernel arguments into rows of a memory. */
#include "registry/commands/footprints.h"

#include <string.h>

#include "registry/commands/findings/mappings.h"
#include "registry/commands/state/guard.h"
#include "registry/commands/state/shadow.h"
#include "registry/store/allocations.h"
#include "registry/store/arguments.h"

static struct clt_footprints list;

static void after_fork(void)
{
    list = (struct clt_footprints){0};
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

static void drop_facts(void *facts)
{
    clt_free(facts);
}

void clt_footprints_add_kernel(clt_object_id id, struct clt_kernel_facts facts)
{
    struct clt_kernel_facts *copy = clt_guard_alloc(sizeof *copy);
    if (copy) {
        *copy = facts;
        clt_shadow_set(id, copy, drop_facts);
    }
}

static CLT_COLD bool grow(void)
{
    size_t room = 2 * list.room + 8;
    struct clt_footprint *items = clt_guard_alloc(room * sizeof *items);
    if (!items)
        return false;
    if (list.count)
        memcpy(items, list.items, list.count * sizeof *items);
    clt_free(list.items);
    list.items = items;
    list.room = room;
    return true;
}

/* The place for one more, which counts only once `list.count` is raised. Or NULL. */
static inline struct clt_footprint *next_item(void)
{
    return list.count < list.room || grow() ? &list.items[list.count] : NULL;
}

static inline void cover(struct clt_footprint *footprint, const struct clt_window *window,
                         bool is_write)
{
    footprint->memory = window->memory;
    footprint->object = window->range;
    footprint->rows = clt_rows_of_range(window->range);
    footprint->mapping = NULL;
    footprint->deed = CLT_DEED_ACCESS;
    footprint->is_write = is_write;
    footprint->is_possible = window->is_vague;
    footprint->is_host_side = false;
}

static void add_arguments(const void *kernel)
{
    struct clt_entry entry = clt_index_find((uintptr_t)kernel);
    if (!clt_entry_is_held(&entry, CLT_TYPE_KERNEL))
        return;
    const struct clt_arguments *chunk = clt_load_acquire(entry.record->arguments);
    const struct clt_kernel_facts *known =
        clt_shadow_of(clt_id_make(entry.ref, entry.state), drop_facts);
    struct clt_kernel_facts facts = known ? *known : (struct clt_kernel_facts){0};
    list.label = chunk ? chunk->label : 0;
    for (unsigned base = 0; chunk; chunk = clt_load_acquire(chunk->next), base += CLT_CHUNK_SLOTS) {
        for (unsigned i = 0; i < clt_load(chunk->used); i++) {
            clt_object_id id = clt_load(chunk->slots[i].id);
            uint64_t bit = base + i < CLT_KERNEL_FACT_BITS ? UINT64_C(1) << (base + i) : 0;
            const struct clt_window *window = id ? clt_window_of(id) : NULL;
            struct clt_footprint *footprint = window ? next_item() : NULL;
            if (!footprint || facts.scalars & bit || !clt_id_is_live(id))
                continue;
            cover(footprint, window, !window->is_read_only && !(facts.read_only & bit));
            footprint->is_possible = true;
            list.count++;
        }
    }
}

/* The window of what an access names, and the offset of that in the window's memory. */
static const struct clt_window *find_window(const struct clt_access *access, size_t *offset)
{
    static const struct clt_window host = {&clt_host_memory, .range = {0, SIZE_MAX}};
    if (!access->is_pointer) {
        const struct clt_window *window = clt_window_of(clt_id_of_handle(access->object));
        *offset = window ? window->range.from : 0;
        return window;
    }
    struct clt_allocation allocation = clt_allocation_around(access->object);
    *offset = (uintptr_t)access->object - allocation.start;
    if (allocation.id)
        return clt_window_of(allocation.id);
    return access->is_whole || !access->object ? NULL : &host;
}

static bool lay_out(struct clt_access access, size_t offset, struct clt_rows *rows)
{
    const struct clt_window *image =
        access.image ? clt_window_of(clt_id_of_handle(access.image)) : NULL;
    if (access.image && !image)
        return false;
    if (image && access.image == access.object) {
        access.row_pitch = image->row_pitch;
        access.slice_pitch = image->slice_pitch;
    } else if (image && image->has_layers_as_rows && access.slice_pitch) {
        access.row_pitch = access.slice_pitch;
    }
    return !__builtin_add_overflow(access.offset, offset, &access.offset) &&
           clt_access_rows(&access, image ? image->pixel_size : 1, rows) && clt_rows_simplify(rows);
}

static void add_access(const struct clt_access *access)
{
    size_t offset;
    const struct clt_window *window = find_window(access, &offset);
    struct clt_footprint *footprint = window ? next_item() : NULL;
    if (!footprint)
        return;
    cover(footprint, window, access->is_write);
    footprint->is_host_side = access->is_pointer;
    list.count += access->is_whole || lay_out(*access, offset, &footprint->rows);
}

/*
 * A pointer is the host's side only opposite a memory object. If it is that object's own host
 * memory, the transfer may have nothing else beside it, not even a reader.
 */
static void pair_sides(const clt_call_event *call, const struct clt_signature *signature)
{
    bool is_transfer = list.count == 2 && list.items[0].is_host_side != list.items[1].is_host_side;
    for (size_t i = 0; !is_transfer && i < list.count; i++)
        list.items[i].is_host_side = false;
    struct clt_access pointer;
    if (is_transfer && clt_call_access(call, signature->writes.is_pointer, &pointer)) {
        struct clt_footprint *object = &list.items[signature->reads.is_pointer];
        size_t address = (uintptr_t)pointer.object;
        object->is_write |=
            object->memory->host.from <= address && address < object->memory->host.to;
    }
}

bool clt_footprint_of_free(struct clt_footprint *footprint, const void *pointer)
{
    struct clt_allocation allocation = clt_allocation_around(pointer);
    const struct clt_window *window = clt_window_of(allocation.id);
    if (!window || allocation.start != (uintptr_t)pointer)
        return false;
    cover(footprint, window, true);
    footprint->deed = CLT_DEED_FREE;
    return true;
}

static void add_frees(const clt_call_event *call)
{
    size_t count;
    const void *const *pointers = clt_argument_array(call, CLT_MEANING_FREES, &count);
    for (size_t i = 0; i < count && next_item(); i++)
        list.count += clt_footprint_of_free(next_item(), pointers[i]);
}

struct clt_footprints *clt_footprints_of(const clt_call_event *call)
{
    const struct clt_signature *signature = &clt_signatures[clt_function_of(call)];
    list.count = list.label = 0;
    if (signature->offsets[CLT_MEANING_LAUNCHES]) {
        add_arguments(clt_argument_meaning(call, CLT_MEANING_LAUNCHES));
    } else if (signature->offsets[CLT_MEANING_FREES]) {
        /* With a callback, the command frees nothing itself. */
        if (!clt_argument_meaning(call, CLT_MEANING_CALLBACK))
            add_frees(call);
    } else {
        struct clt_access access;
        for (size_t i = 0; clt_call_access(call, i, &access); i++)
            add_access(&access);
        pair_sides(call, signature);
    }
    return &list;
}

clt_object_id clt_mapped_object(const clt_call_event *call, enum clt_meaning meaning)
{
    const void *object = clt_argument_meaning(call, meaning);
    clt_object_id allocation = clt_allocation_around(object).id;
    return allocation || !object ? allocation : clt_id_of_handle(object);
}

void clt_footprints_add_mapping(struct clt_footprints *footprints, const clt_call_event *call)
{
    const void *unmapped = clt_argument_meaning(call, CLT_MEANING_UNMAPS_POINTER);
    if (unmapped && next_item())
        footprints->count += clt_mappings_end(
            next_item(), clt_mapped_object(call, CLT_MEANING_UNMAPS_OBJECT), unmapped);
    if (!footprints->count || !clt_argument_meaning(call, CLT_MEANING_MAPS_OBJECT))
        return;
    struct clt_footprint *map = footprints->items;
    const void *pointer = clt_argument_meaning(call, CLT_MEANING_MAPS_POINTER);
    /* The host may use fine-grained SVM at any time, so a map of it says nothing. */
    if (pointer && !map->memory->is_coarse) {
        footprints->count = 0;
        return;
    }
    /* The driver chooses the pitches of an image's mapping. */
    bool is_image = clt_signatures[clt_function_of(call)].reads.image;
    size_t from = (uintptr_t)(pointer ? pointer : clt_result_pointer(call));
    clt_mappings_begin(map, clt_mapped_object(call, CLT_MEANING_MAPS_OBJECT),
                       (struct clt_range){from, is_image ? SIZE_MAX : from + map->rows.size});
}
