/* Builds ledgers, stacks and reports for the tests. */
#include "tests/report/forge.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "report/json/read.h"
#include "report/ledger/from_ledger.h"
#include "report/support/xalloc.h"

#define BLOCK CLT_LEDGER_BLOCK_SIZE
#define CAPACITY ((size_t)64 << 20)

static size_t new_block(struct forge *forge, enum clt_block_type type)
{
    size_t offset = forge->header->size;
    cr_assert(offset < CAPACITY);
    ((struct clt_block *)(forge->bytes + offset))->type = type;
    clt_store_release(forge->header->size, offset + BLOCK);
    return offset + sizeof(struct clt_block);
}

struct forge *forge_new(void)
{
    struct forge *forge = kept(calloc(1, sizeof *forge));
    forge->descriptor = memfd_create(CLT_LEDGER_NAME, MFD_ALLOW_SEALING);
    cr_assert(ftruncate(forge->descriptor, CAPACITY) == 0);
    cr_assert(fcntl(forge->descriptor, F_ADD_SEALS, F_SEAL_SHRINK) == 0);
    forge->bytes = mmap(NULL, CAPACITY, PROT_READ | PROT_WRITE, MAP_SHARED, forge->descriptor, 0);
    cr_assert(forge->bytes != MAP_FAILED);

    struct clt_ledger_header header = {.magic = CLT_LEDGER_MAGIC,
                                       .version = CLT_LEDGER_VERSION,
                                       .size = BLOCK,
                                       .pid = 4121,
                                       .rank = -1};
    forge->heap = sizeof(struct clt_block);
    forge->header = forge_at(forge, forge_item(forge, &header, sizeof header));
    forge->header->root =
        forge_item(forge, &(struct clt_summary){.epoch = 1}, sizeof(struct clt_summary));
    forge->summary = forge_at(forge, forge->header->root);
    const char *why;
    forge->reader = clt_reader_open(forge->descriptor, &why);
    cr_assert(forge->reader, "%s", why);
    return forge;
}

void *forge_at(struct forge *forge, clt_ref ref)
{
    return forge->bytes + (size_t)ref * CLT_LEDGER_UNIT;
}

clt_ref forge_item(struct forge *forge, const void *item, size_t size)
{
    size_t rounded = (size + CLT_LEDGER_UNIT - 1) / CLT_LEDGER_UNIT * CLT_LEDGER_UNIT;
    if (forge->heap % BLOCK + rounded >= BLOCK)
        forge->heap = new_block(forge, CLT_BLOCK_HEAP);
    memcpy(forge->bytes + forge->heap, item, size);
    forge->heap += rounded;
    return (forge->heap - rounded) / CLT_LEDGER_UNIT;
}

clt_ref forge_blob(struct forge *forge, const void *bytes, size_t length)
{
    struct clt_ledger_blob *blob = kept(calloc(1, sizeof *blob + length + 1));
    blob->length = length;
    memcpy(blob->bytes, bytes, length);
    return forge_item(forge, blob, sizeof *blob + length + 1);
}

clt_ref forge_text(struct forge *forge, const char *text)
{
    return forge_blob(forge, text, strlen(text));
}

clt_ref forge_module(struct forge *forge, const char *path, uint64_t bias)
{
    struct clt_ledger_module module = {.bias = bias, .path = forge_text(forge, path)};
    return forge_item(forge, &module, sizeof module);
}

clt_ref forge_site_in(struct forge *forge, unsigned function, clt_ref module, uint64_t offset)
{
    size_t size = sizeof(struct clt_ledger_site) + sizeof(struct clt_ledger_frame);
    struct clt_ledger_site *site = kept(calloc(1, size));
    *site = (struct clt_ledger_site){
        .hash = offset, .next = forge->header->sites, .function = function, .depth = 1};
    site->frames[0] = (struct clt_ledger_frame){.offset = offset, .module = module};
    return forge->header->sites = forge_item(forge, site, size);
}

clt_ref forge_site(struct forge *forge, unsigned function, uint64_t offset)
{
    return forge_site_in(forge, function, forge_module(forge, "/opt/app", 0), offset);
}

clt_ref forge_record(struct forge *forge, struct clt_record record)
{
    if (forge->records == 0 || forge->records % BLOCK + sizeof record >= BLOCK)
        forge->records = new_block(forge, CLT_BLOCK_RECORDS);
    memcpy(forge->bytes + forge->records, &record, sizeof record);
    forge->records += sizeof record;
    return (forge->records - sizeof record) / CLT_LEDGER_UNIT;
}

clt_ref forge_details(struct forge *forge, const char *name, struct clt_details details)
{
    if (name) {
        char cell[CLT_NAME_CELL_SIZE] = "";
        memcpy(cell, name, strnlen(name, sizeof cell));
        details.name = forge_item(forge, cell, sizeof cell);
    }
    return forge_item(forge, &details, sizeof details);
}

clt_ref forge_misuse(struct forge *forge, struct clt_ledger_finding misuse)
{
    misuse.next = forge->summary->findings;
    misuse.argument = -1;
    return forge->summary->findings = forge_item(forge, &misuse, sizeof misuse);
}

struct clt_report *report_of(struct forge *forge, const char *rules)
{
    struct clt_report *report = kept(clt_report_new(NULL, rules ? rules_of(rules) : NULL));
    clt_report_add_ledger(report, forge->reader, CLT_END_EXIT);
    clt_report_sort(report);
    return report;
}

struct clt_suppressions *rules_of(const char *text)
{
    char *error;
    struct clt_suppressions *rules = clt_suppressions_parse("rules", text, strlen(text), &error);
    cr_assert(rules, "%s", error);
    return kept(rules);
}

struct clt_report *sample_report(const char *name)
{
    char *error;
    json_auto_t *root = clt_json_load(text_format(SAMPLES "/%s", name), &error);
    struct clt_report *report = clt_report_of_json(name, root, &error);
    cr_assert(report, "%s", error);
    return kept(report);
}

char *render(struct clt_report *report, enum clt_format format, unsigned text_flags)
{
    struct clt_strbuf text;
    cr_assert(clt_report_print(report, format, text_flags, clt_strbuf_open(&text)));
    clt_strbuf_close(&text);
    return kept(text.text);
}

static void place_by_ending(struct clt_source_frame *frame)
{
    if (!frame->file)
        return;
    if (fnmatch("*.java", frame->file, 0) == 0)
        frame->language = CLT_LANGUAGE_JAVA;
    else if (fnmatch("*.py", frame->file, 0) == 0 || *frame->file == '<')
        frame->language = CLT_LANGUAGE_PYTHON;
    if (frame->language != CLT_LANGUAGE_NATIVE) {
        frame->module = NULL;
        frame->offset = 0;
    } else if (strstr(frame->file, ".so") || strstr(frame->file, "/bin/")) {
        *frame = (struct clt_source_frame){
            .function = frame->function, .module = frame->file, .offset = frame->line};
    }
}

const struct clt_backtrace *stack_of(const char *call, const char *words)
{
    const struct clt_source_frame *frames[16];
    size_t depth = 0;
    for (char *rest = kept(strdup(words)); rest && *rest;) {
        struct clt_source_frame frame = {.module = clt_text_intern("/opt/app"), .offset = 0x10};
        frame.function = clt_text_intern(strsep(&rest, "@"));
        frame.file = frame.path = clt_text_intern(strsep(&rest, ":"));
        frame.line = strtoul(strsep(&rest, " "), NULL, 10);
        place_by_ending(&frame);
        frames[depth++] = clt_source_frame_intern(&frame);
    }
    return clt_backtrace_intern(call, frames, depth);
}

struct clt_report_finding buffers_from(unsigned id, uint64_t count, const char *words)
{
    struct clt_report_finding finding = clt_finding_blank(id, CLT_BUFFER);
    finding.stacks[CLT_ROLE_CREATED] = stack_of("clCreateBuffer", words);
    finding.count = count;
    finding.bytes = 100 * count;
    return finding;
}
