/* Reading ledgers that grow, change under the reader, or lie. */
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "report/ledger/live_counts.h"
#include "tests/report/forge.h"

static uint64_t held_in(struct forge *forge)
{
    struct clt_live_counts counts = clt_live_counts_take(forge->reader);
    uint64_t count = counts.count;
    clt_live_counts_free(&counts);
    return count;
}

Test(reader, says_why_a_file_is_no_ledger)
{
    const char *why;
    cr_assert_null(clt_reader_open(memfd_create("unsealed", MFD_ALLOW_SEALING), &why));
    assert_has(why, "sealed");

    int stub = memfd_create("short", MFD_ALLOW_SEALING);
    cr_assert(ftruncate(stub, 100) == 0 && fcntl(stub, F_ADD_SEALS, F_SEAL_SHRINK) == 0);
    cr_assert_null(clt_reader_open(stub, &why));
    assert_has(why, "too short");

    struct forge *forge = forge_new();
    forge->header->version++;
    cr_assert_null(clt_reader_open(forge->descriptor, &why));
    assert_has(why, "another version");
    forge->header->magic++;
    cr_assert_null(clt_reader_open(forge->descriptor, &why));
    assert_has(why, "not a cltrack ledger");
}

Test(reader, follows_a_ledger_that_grows)
{
    struct forge *forge = forge_new();
    for (uint64_t round = 0; round < 3; round++) {
        cr_assert_eq(held_in(forge), round * 1000);
        for (int index = 0; index < 1000; index++)
            RECORD(forge, .state = HELD, .kind = CLT_EVENT);
    }
}

Test(reader, gives_no_memory_to_a_ledger_that_overstates_its_size)
{
    struct forge *forge = forge_new();
    RECORD(forge, .state = HELD, .kind = CLT_EVENT);
    forge->header->size = UINT64_MAX;
    struct stat before, after;
    fstat(forge->descriptor, &before);
    cr_assert_eq(held_in(forge), 1);
    fstat(forge->descriptor, &after);
    cr_assert_leq((after.st_blocks - before.st_blocks) * 512, 4 << 20);
}

Test(reader, passes_over_impossible_records)
{
    struct forge *forge = forge_new();
    RECORD(forge, .state = HELD, .kind = CLT_KIND_COUNT);
    RECORD(forge, .state = HELD - 1, .kind = CLT_BUFFER);
    RECORD(forge, .state = (uint64_t)7 << CLT_STATE_PHASE_SHIFT | 1, .kind = CLT_BUFFER);
    clt_ref good = RECORD(forge, .state = HELD, .kind = CLT_BUFFER);
    cr_assert_eq(held_in(forge), 1);

    struct clt_record record;
    cr_assert(clt_reader_record(forge->reader, good, &record));
    cr_assert_not(clt_reader_record(forge->reader, good + 1, &record));
    cr_assert_not(clt_reader_record(forge->reader, forge->header->root, &record));
    cr_assert_not(clt_reader_record(forge->reader, UINT32_MAX, &record));
}

Test(reader, reads_bad_refs_and_lengths_as_nothing)
{
    struct forge *forge = forge_new();
    forge->header->host = forge_text(forge, "n1");
    ((struct clt_ledger_blob *)forge_at(forge, forge->header->host))->length = UINT32_MAX;
    clt_ref deep = forge_site(forge, CLT_FN_clCreateBuffer, 1);
    ((struct clt_ledger_site *)forge_at(forge, deep))->depth = UINT16_MAX;
    RECORD(forge, .state = HELD, .kind = CLT_BUFFER, .created = deep, .parent = UINT32_MAX,
           .details = UINT32_MAX);
    RECORD(forge, .state = HELD, .kind = CLT_BUFFER,
           .created = forge_site(forge, CLT_FUNCTION_COUNT, 2),
           .details = forge_details(forge, text_format("%0*d", CLT_NAME_CELL_SIZE, 0),
                                    (struct clt_details){0}));

    struct clt_report *report = report_of(forge, NULL);
    cr_assert_null(report->processes[0]->host);
    cr_assert_eq(report->finding_count, 1);
    cr_assert_eq(report->findings[0]->count, 2);
    cr_assert_null(report->findings[0]->stacks[CLT_ROLE_CREATED]);
    cr_assert_eq(strlen(report->findings[0]->names.texts[0]), CLT_NAME_CELL_SIZE - 1);
}

Test(reader, counts_each_item_of_a_cycle_once)
{
    struct forge *forge = forge_new();
    clt_ref site = forge_site(forge, CLT_FN_clCreateBuffer, 1);
    ((struct clt_ledger_site *)forge_at(forge, site))->next = site;
    clt_ref misuse = forge_misuse(
        forge, (struct clt_ledger_finding){.id = CLT_FINDING_DOUBLE_RELEASE, .count = 1});
    ((struct clt_ledger_finding *)forge_at(forge, misuse))->next = misuse;
    struct clt_ledger_thread thread = {.created = 5, .next = forge->heap / CLT_LEDGER_UNIT};
    forge->summary->threads = forge_item(forge, &thread, sizeof thread);
    clt_ref parent = RECORD(forge, .state = KEPT, .kind = CLT_BUFFER, .bytes = 64,
                            .flags = CLT_RECORD_OWNS_MEMORY);
    ((struct clt_record *)forge_at(forge, parent))->parent = parent;
    RECORD(forge, .state = HELD, .kind = CLT_SUB_BUFFER, .parent = parent);

    struct clt_totals totals = clt_report_totals(report_of(forge, NULL));
    cr_assert_eq(totals.misuses, 1);
    cr_assert_eq(totals.objects_created, 5);
    cr_assert_eq(totals.kept_alive_bytes, 64);
}

Test(reader, passes_over_a_misuse_that_it_does_not_know_and_keeps_the_older_ones)
{
    struct forge *forge = forge_new();
    uint64_t known = 0;
    for (unsigned id = 0; id <= UINT8_MAX; id++) {
        forge_misuse(forge, (struct clt_ledger_finding){.id = id, .count = 1});
        known += clt_finding_is_misuse(id);
    }
    forge_misuse(forge, (struct clt_ledger_finding){.id = CLT_FINDING_DOUBLE_RELEASE,
                                                    .kind = CLT_KIND_COUNT + 1});
    cr_assert_gt(known, 0);
    cr_assert_eq(report_of(forge, NULL)->finding_count, known);
}

Test(reader, gives_a_misuse_only_the_further_kinds_that_it_has)
{
    struct clt_ledger_finding misuse = {
        .id = CLT_FINDING_WRONG_KIND, .expected = CLT_QUEUE, .other_kind = CLT_CONTEXT};
    struct forge *forge = forge_new();
    forge_misuse(forge, misuse);
    const struct clt_report_finding *finding = report_of(forge, NULL)->findings[0];
    cr_assert(finding->expected == CLT_QUEUE && finding->other_kind == CLT_NO_KIND);

    forge = forge_new();
    misuse.id = CLT_FINDING_DOUBLE_RELEASE;
    misuse.other = forge_site(forge, CLT_FN_clCreateContext, 1);
    forge_misuse(forge, misuse);
    finding = report_of(forge, NULL)->findings[0];
    cr_assert(finding->expected == CLT_NO_KIND && finding->other_kind == CLT_CONTEXT);
    cr_assert_str_eq(finding->stacks[CLT_ROLE_OTHER]->call, "clCreateContext");
}

struct churn {
    struct clt_record *record;
    bool stop;
};

/* Gives one record to a buffer of 100 bytes and an event of none in turn, as the registry would. */
static void *churn_record(void *user)
{
    struct churn *churn = user;
    for (uint64_t generation = 1; !clt_load(churn->stop); generation++) {
        uint64_t high_bits = generation << CLT_STATE_GENERATION_SHIFT;
        clt_store_release(churn->record->state,
                          high_bits | (uint64_t)CLT_PHASE_BUILDING << CLT_STATE_PHASE_SHIFT);
        clt_store_release(churn->record->kind, generation % 2 ? CLT_BUFFER : CLT_EVENT);
        clt_store_release(churn->record->bytes, generation % 2 * 100);
        clt_store_release(churn->record->state, high_bits | HELD);
    }
    return NULL;
}

Test(reader, never_shows_half_of_one_object_and_half_of_the_next)
{
    struct forge *forge = forge_new();
    clt_ref ref = RECORD(forge, .state = HELD, .kind = CLT_EVENT);
    struct churn churn = {forge_at(forge, ref), false};
    pthread_t writer;
    cr_assert(pthread_create(&writer, NULL, churn_record, &churn) == 0);
    size_t mixed = 0;
    for (int round = 0; round < 300000; round++) {
        struct clt_record record;
        if (clt_reader_record(forge->reader, ref, &record))
            mixed += record.bytes != (record.kind == CLT_BUFFER ? 100 : 0);
    }
    clt_store(churn.stop, true);
    pthread_join(writer, NULL);
    cr_assert_eq(mixed, 0);
}

Test(live_counts, counts_held_objects_by_site_and_thread)
{
    struct forge *forge = forge_new();
    clt_ref first = forge_site(forge, CLT_FN_clCreateBuffer, 1);
    clt_ref second = forge_site(forge, CLT_FN_clCreateBuffer, 2);
    struct clt_record buffer = {
        .state = HELD, .kind = CLT_BUFFER, .bytes = 10, .flags = CLT_RECORD_OWNS_MEMORY};
    for (uint32_t index = 0; index < 5; index++) {
        buffer.created = index % 2 ? first : second;
        buffer.thread = index < 4 ? 9 : 7;
        forge_record(forge, buffer);
    }
    RECORD(forge, .state = KEPT, .kind = CLT_BUFFER, .bytes = 1000,
           .flags = CLT_RECORD_OWNS_MEMORY);
    RECORD(forge, .state = HELD, .kind = CLT_EVENT, .flags = CLT_RECORD_IGNORED);
    RECORD(forge, .state = HELD, .kind = CLT_DEVICE);

    struct clt_live_counts counts = clt_live_counts_take(forge->reader);
    cr_assert(counts.count == 5 && counts.bytes == 50 && counts.memory == 1050);
    cr_assert(counts.site_count == 2 && counts.thread_count == 2);
    cr_assert(counts.sites[0].site == first && counts.sites[0].count == 2 &&
              counts.sites[1].bytes == 30);
    cr_assert(counts.threads[0].thread == 7 && counts.threads[1].count == 4);
    clt_live_counts_free(&counts);
}
