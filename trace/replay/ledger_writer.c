/* Writes a traced process as a ledger in memory, so that the report reads it as it does a live one.
 */
#include <stdlib.h>
#include <string.h>

#include "trace/replay/replay.h"

#define BLOCK CLT_LEDGER_BLOCK_SIZE
#define UNITS(bytes) ((clt_ref)(((bytes) + CLT_LEDGER_UNIT - 1) / CLT_LEDGER_UNIT))
#define BLOB_MAX 16384

/* The bytes move as they grow, so an item is built aside and then put in. */
struct image {
    char *bytes;
    size_t size;
    size_t capacity;
    size_t heap_next;
    size_t heap_end;
    clt_ref newest_site;
    struct clt_table refs;    /* the address of a module, a site or an interned text: its ref */
    struct clt_table records; /* generation: ref */
};

static size_t add_block(struct image *image, enum clt_block_type type)
{
    if (image->size == image->capacity) {
        image->capacity = image->capacity ? 2 * image->capacity : BLOCK;
        image->bytes = clt_xcheck(realloc(image->bytes, image->capacity));
    }
    size_t offset = image->size;
    image->size += BLOCK;
    memset(image->bytes + offset, 0, BLOCK);
    ((struct clt_block *)(image->bytes + offset))->type = type;
    return offset + sizeof(struct clt_block);
}

static void *at(const struct image *image, clt_ref ref)
{
    return image->bytes + (size_t)ref * CLT_LEDGER_UNIT;
}

/* Makes room for `size` bytes, of which `item` has the first `item_size`. */
static clt_ref put_head(struct image *image, const void *item, size_t item_size, size_t size)
{
    size_t room = (size_t)UNITS(size) * CLT_LEDGER_UNIT;
    if (image->heap_end - image->heap_next < room) {
        image->heap_next = add_block(image, CLT_BLOCK_HEAP);
        image->heap_end = image->size;
    }
    clt_ref ref = UNITS(image->heap_next);
    image->heap_next += room;
    memcpy(at(image, ref), item, item_size);
    return ref;
}

static clt_ref put(struct image *image, const void *item, size_t size)
{
    return put_head(image, item, size, size);
}

static clt_ref put_blob(struct image *image, const void *bytes, size_t length)
{
    if (length == 0)
        return 0;
    struct clt_ledger_blob head = {length < BLOB_MAX ? (uint32_t)length : BLOB_MAX};
    clt_ref ref = put_head(image, &head, sizeof head, sizeof head + head.length + 1);
    memcpy(((struct clt_ledger_blob *)at(image, ref))->bytes, bytes, head.length);
    return ref;
}

/* Where the ref of an item that is written only once is kept. It is 0 at first. */
static clt_ref *ref_of(struct image *image, const void *item)
{
    return clt_table_get(&image->refs, &item, sizeof item, sizeof(clt_ref), NULL);
}

static clt_ref put_text(struct image *image, const char *interned)
{
    clt_ref *ref = ref_of(image, interned);
    if (interned && !*ref)
        *ref = put_blob(image, interned, strlen(interned));
    return *ref;
}

static clt_ref put_module(struct image *image, const struct clt_traced_module *module)
{
    clt_ref *ref = ref_of(image, module);
    if (module && !*ref) {
        struct clt_ledger_module item = {.bias = module->bias,
                                         .path = put_text(image, module->path),
                                         .build_id_length = module->build_id_length};
        memcpy(item.build_id, module->build_id, sizeof item.build_id);
        *ref = put(image, &item, sizeof item);
    }
    return *ref;
}

static clt_ref put_site(struct image *image, clt_site number)
{
    const struct clt_traced_site *site = clt_site_at(number);
    clt_ref *ref = ref_of(image, site);
    if (!site || *ref)
        return *ref;
    struct clt_ledger_site head = {
        .hash = site->hash,
        .peak_bytes = site->peak_bytes,
        .peak_epoch = site->peak_epoch,
        .next = image->newest_site,
        .function = (uint16_t)site->function,
        .depth = (uint16_t)site->depth,
    };
    *ref = put_head(image, &head, sizeof head, sizeof head + site->depth * sizeof *head.frames);
    for (size_t i = 0; i < site->depth; i++) {
        struct clt_ledger_frame frame = {.offset = site->frames[i].offset,
                                         .module = put_module(image, site->frames[i].module)};
        ((struct clt_ledger_site *)at(image, *ref))->frames[i] = frame;
    }
    return image->newest_site = *ref;
}

static clt_ref record_of(const struct image *image, uint64_t generation)
{
    const clt_ref *ref = clt_table_find(&image->records, &generation, sizeof generation);
    return ref ? *ref : 0;
}

static clt_ref put_extra(struct image *image, const struct clt_traced_object *object)
{
    const char *label = object->kind == CLT_EVENT ? NULL : object->label;
    if (!object->name && !label && !object->holds && !object->retained[0])
        return 0;
    struct clt_details extra = {.label = put_text(image, label)};
    if (object->name)
        extra.name = put_head(image, object->name, strlen(object->name), CLT_NAME_CELL_SIZE);
    for (size_t i = 0; i < CLT_RETAIN_SITES; i++)
        extra.retained[i] = put_site(image, object->retained[i]);
    clt_ref holds[object->hold_count + 1];
    for (size_t i = 0; i < object->hold_count; i++)
        holds[i] = record_of(image, object->holds[i]);
    extra.holds = put_blob(image, holds, object->hold_count * sizeof *holds);
    return put(image, &extra, sizeof extra);
}

static void put_record(struct image *image, const struct clt_traced_object *object)
{
    uint64_t phase = object->references ? CLT_PHASE_HELD : CLT_PHASE_KEPT_ALIVE;
    struct clt_record record = {
        .handle = object->handle,
        .state = phase << CLT_STATE_PHASE_SHIFT | object->references,
        .bytes = object->bytes,
        .detail = object->kind == CLT_EVENT ? put_text(image, object->label) : object->origin,
        .parent = record_of(image, object->parent_generation),
        .created = put_site(image, object->created),
        .last_site = put_site(image, object->last_site),
        .details = put_extra(image, object),
        .epoch = object->epoch,
        .thread = object->thread,
        .kind = (uint8_t)object->kind,
        .flags = (object->ignored ? CLT_RECORD_IGNORED : 0) |
                 (object->owns_memory ? CLT_RECORD_OWNS_MEMORY : 0),
    };
    memcpy(at(image, record_of(image, object->generation)), &record, sizeof record);
}

static void put_records(struct image *image, const struct clt_traced_process *process)
{
    size_t placed = 0;
    size_t offset = 0;
    const struct clt_traced_object *object;
    for (object = process->objects; object; object = object->hh.next) {
        if (placed++ % CLT_RECORDS_PER_BLOCK == 0)
            offset = add_block(image, CLT_BLOCK_RECORDS);
        *(clt_ref *)clt_table_get(&image->records, &object->generation, sizeof object->generation,
                                  sizeof(clt_ref), NULL) = UNITS(offset);
        offset += sizeof(struct clt_record);
    }
    for (object = process->objects; object; object = object->hh.next)
        put_record(image, object);
}

static clt_ref put_misuses(struct image *image, const struct clt_traced_process *process)
{
    clt_ref newest = 0;
    for (const struct clt_traced_misuse *misuse = clt_table_first(&process->misuses); misuse;
         misuse = clt_table_next(misuse)) {
        const clt_finding_event *first = &misuse->first;
        struct clt_ledger_finding finding = {
            .count = misuse->count,
            .handle = (uintptr_t)first->handle,
            .bytes = first->bytes,
            .name = put_text(image, first->name),
            .label = put_text(image, first->label),
            .next = newest,
            .created = put_site(image, first->created),
            .released = put_site(image, first->released),
            .used = put_site(image, first->used),
            .argument = first->argument,
            .id = (uint8_t)first->id,
            .kind = (uint8_t)first->kind,
            .expected = (uint8_t)first->expected,
        };
        newest = put(image, &finding, sizeof finding);
    }
    return newest;
}

static struct clt_reader *open_view(struct image *image, struct clt_ledger_header header)
{
    header.magic = CLT_LEDGER_MAGIC;
    header.version = CLT_LEDGER_VERSION;
    header.size = image->size;
    header.sites = image->newest_site;
    memcpy(image->bytes + sizeof(struct clt_block), &header, sizeof header);
    const char *why;
    return clt_xcheck(clt_reader_open_memory(image->bytes, image->size, &why));
}

static void close_view(struct image *image, struct clt_reader *reader)
{
    clt_reader_close(reader);
    clt_table_clear(&image->refs);
    clt_table_clear(&image->records);
    free(image->bytes);
}

static struct clt_reader *view_of(struct image *image, const struct clt_traced_process *process)
{
    add_block(image, CLT_BLOCK_HEADER);
    put_records(image, process);
    for (const clt_site *site = clt_table_first(&process->sites); site; site = clt_table_next(site))
        put_site(image, *site);

    struct clt_summary summary = process->peak;
    summary.findings = put_misuses(image, process);
    summary.threads = put(image, &(struct clt_ledger_thread){.created = process->objects_created},
                          sizeof(struct clt_ledger_thread));
    summary.injected = put_site(image, process->injected);
    summary.unmodelled = put_text(image, process->unmodelled);

    struct clt_ledger_header header = process->header;
    header.pid = (int32_t)process->key.pid;
    header.host = put_text(image, process->host);
    header.command = put_blob(image, process->command, process->command_size);
    header.root = put(image, &summary, sizeof summary);
    return open_view(image, header);
}

void clt_replay_report(struct clt_report *report, const struct clt_traced_process *process,
                       enum clt_end end)
{
    struct image image = {0};
    struct clt_reader *reader = view_of(&image, process);
    struct clt_report_process *added = clt_report_add_ledger(report, reader, end);
    clt_report_set_timeline(added, process->samples, process->sample_count);
    for (struct clt_series *series = clt_table_first(&process->series); series;
         series = clt_table_next(series)) {
        struct clt_site_usage highest;
        double rate = clt_series_growth(series, process, &highest);
        if (rate <= 0)
            continue;
        highest.site = *ref_of(&image, clt_site_at(highest.site));
        clt_report_add_growth(report, added, reader, highest, rate,
                              rate * (double)highest.bytes / (double)highest.count);
    }
    close_view(&image, reader);
}

void clt_replay_report_leaks(struct clt_report *report, const struct clt_traced_process *process,
                             clt_mark since)
{
    struct image image = {0};
    struct clt_reader *reader = view_of(&image, process);
    clt_report_add_leaks_since(report, reader, since);
    close_view(&image, reader);
}

const struct clt_backtrace *clt_replay_backtrace(clt_site site)
{
    struct image image = {0};
    add_block(&image, CLT_BLOCK_HEADER);
    clt_ref ref = put_site(&image, site);
    struct clt_reader *reader = open_view(&image, (struct clt_ledger_header){0});
    const struct clt_backtrace *stack = clt_backtrace_of_site(reader, ref);
    close_view(&image, reader);
    return stack;
}
