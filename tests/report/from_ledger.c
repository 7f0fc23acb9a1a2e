/* From a ledger to findings: what is one, how they group, and what they keep alive. */
#include <stdlib.h>

#include "report/ledger/from_ledger.h"
#include "report/support/xalloc.h"
#include "tests/report/forge.h"

static const struct clt_options strictly = {.strict = true};

#define MIB ((uint64_t)1 << 20)

/* A released buffer of 64 MiB, which keeps a released context alive. */
static clt_ref released_volume(struct forge *forge)
{
    clt_ref context = RECORD(forge, .state = KEPT, .kind = CLT_CONTEXT);
    return RECORD(forge, .state = KEPT, .kind = CLT_BUFFER, .bytes = 64 * MIB, .parent = context,
                  .flags = CLT_RECORD_OWNS_MEMORY,
                  .created = forge_site(forge, CLT_FN_clCreateBuffer, 0x17));
}

static void leak_tile(struct forge *forge, clt_ref parent, uint64_t offset)
{
    RECORD(forge, .state = HELD, .kind = CLT_SUB_BUFFER, .bytes = 128, .detail = 256,
           .parent = parent, .created = forge_site(forge, CLT_FN_clCreateSubBuffer, offset));
}

static clt_ref misuse_at(struct forge *forge, clt_finding_id id, uint64_t offset)
{
    return forge_misuse(forge, (struct clt_ledger_finding){
                                   .id = id,
                                   .kind = CLT_BUFFER,
                                   .count = 1,
                                   .used = forge_site(forge, CLT_FN_clGetMemObjectInfo, offset)});
}

Test(collect, shows_a_released_parent_under_the_leak_that_keeps_it_alive)
{
    struct forge *forge = forge_new();
    leak_tile(forge, released_volume(forge), 0x41);
    cr_assert_str_eq(
        render(report_of(forge, NULL), CLT_FORMAT_TEXT, 0),
        "==4121== leak: 1 sub-buffer (128 B) never released\n"
        "  created by clCreateSubBuffer\n"
        "    #0 (/opt/app+0x41)\n"
        "  keeps alive: a released buffer (64 MiB) from (/opt/app+0x17), and its context\n"
        "  region: 128 B at 256\n"
        "==4121== peak: 64 MiB of device memory\n"
        "  64 MiB from (/opt/app+0x17)\n"
        "==4121== SUMMARY: 1 object leaked (128 B, keeping 64 MiB alive), 0 misuses, 0 "
        "suppressed\n");
}

Test(collect, counts_a_shared_parent_once_in_each_finding_and_once_in_all)
{
    struct forge *forge = forge_new();
    clt_ref volume = released_volume(forge);
    leak_tile(forge, volume, 0x41);
    leak_tile(forge, volume, 0x42);
    leak_tile(forge, volume, 0x41);
    struct clt_report *report = report_of(forge, NULL);
    cr_assert_eq(report->finding_count, 2);
    cr_assert_eq(report->findings[0]->count, 2);
    cr_assert_eq(report->findings[0]->keeps->objects.count, 1);
    cr_assert_eq(report->findings[0]->kept_alive_bytes, 64 * MIB);
    cr_assert_eq(report->findings[1]->kept_alive_bytes, 64 * MIB);
    cr_assert_eq(clt_report_totals(report).kept_alive_bytes, 64 * MIB);
}

Test(collect, leaves_out_what_only_a_suppressed_leak_keeps_alive)
{
    struct forge *forge = forge_new();
    leak_tile(forge, released_volume(forge), 0x41);
    leak_tile(forge, released_volume(forge), 0x42);
    struct clt_totals totals = clt_report_totals(report_of(forge, "leak:app+0x41$"));
    cr_assert(totals.leaked_objects == 1 && totals.suppressed == 1);
    cr_assert_eq(totals.kept_alive_bytes, 64 * MIB);
}

Test(collect, reports_a_held_parent_as_its_own_leak)
{
    struct forge *forge = forge_new();
    leak_tile(forge,
              RECORD(forge, .state = HELD, .kind = CLT_BUFFER, .bytes = MIB,
                     .flags = CLT_RECORD_OWNS_MEMORY),
              0x41);
    struct clt_report *report = report_of(forge, NULL);
    cr_assert_eq(report->finding_count, 2);
    cr_assert_eq(report->findings[0]->kind, CLT_BUFFER);
    cr_assert_null(report->findings[1]->keeps);
}

Test(collect, follows_what_a_context_holds)
{
    struct forge *forge = forge_new();
    clt_ref devices[] = {RECORD(forge, .state = KEPT, .kind = CLT_SUB_DEVICE),
                         RECORD(forge, .state = KEPT, .kind = CLT_SUB_DEVICE)};
    RECORD(forge, .state = HELD, .kind = CLT_CONTEXT,
           .details = forge_details(
               forge, NULL,
               (struct clt_details){.holds = forge_blob(forge, devices, sizeof devices)}));
    assert_has(render(report_of(forge, NULL), CLT_FORMAT_TEXT, 0),
               "keeps alive: 2 released sub-devices");
}

Test(collect, never_reports_roots_or_dead_or_ignored_objects)
{
    struct forge *forge = forge_new();
    RECORD(forge, .state = HELD, .kind = CLT_PLATFORM);
    RECORD(forge, .state = HELD, .kind = CLT_DEVICE);
    RECORD(forge, .state = DEAD, .kind = CLT_EVENT);
    RECORD(forge, .state = HELD, .kind = CLT_QUEUE, .flags = CLT_RECORD_IGNORED,
           .parent = RECORD(forge, .state = KEPT, .kind = CLT_CONTEXT));
    struct clt_report *report = report_of(forge, NULL);
    cr_assert_str_eq(render(report, CLT_FORMAT_TEXT, 0),
                     "==4121== SUMMARY: 0 objects leaked (0 B), 0 misuses, 0 suppressed\n");
    cr_assert_str_empty(render(report, CLT_FORMAT_TEXT, CLT_TEXT_QUIET));
}

Test(collect, calls_objects_live_unless_the_process_exited)
{
    struct forge *forge = forge_new();
    RECORD(forge, .state = HELD, .kind = CLT_BUFFER, .bytes = 1536, .thread = 77);
    for (enum clt_end end = CLT_END_ABRUPT; end <= CLT_END_RUNNING; end++) {
        struct clt_report *report = kept(clt_report_new(&strictly, NULL));
        clt_report_add_ledger(report, forge->reader, end);
        cr_assert_eq(clt_report_totals(report).errors, 0);
        char *text = render(report, CLT_FORMAT_TEXT, 0);
        assert_has(text, "live: 1 buffer (1.5 KiB) still held");
        assert_has(text, "thread 77: 1 object (1.5 KiB)");
    }
}

Test(collect, takes_leaks_since_an_epoch_and_no_misuse)
{
    struct forge *forge = forge_new();
    misuse_at(forge, CLT_FINDING_USE_AFTER_RELEASE, 1);
    for (uint32_t epoch = 1; epoch <= 3; epoch++)
        RECORD(forge, .state = HELD, .kind = CLT_EVENT, .epoch = epoch);
    struct clt_report *report = kept(clt_report_new(NULL, NULL));
    clt_report_add_leaks_since(report, forge->reader, 2);
    struct clt_totals totals = clt_report_totals(report);
    cr_assert(totals.leaked_objects == 2 && totals.misuses == 0);
}

Test(collect, shows_names_kernels_commands_and_every_retaining_site)
{
    struct forge *forge = forge_new();
    clt_ref latest = forge_site(forge, CLT_FN_clRetainEvent, 0xa);
    struct clt_details details = {
        .retained = {forge_site(forge, CLT_FN_clRetainEvent, 0xb), latest}};
    RECORD(forge, .state = HELD, .kind = CLT_EVENT, .last_site = latest,
           .detail = forge_text(forge, "saxpy"),
           .created = forge_site(forge, CLT_FN_clEnqueueNDRangeKernel, 1),
           .details = forge_details(forge, "step", details));
    assert_has(render(report_of(forge, NULL), CLT_FORMAT_TEXT, 0),
               "  retained by clRetainEvent at (/opt/app+0xa)\n"
               "  also retained by clRetainEvent at (/opt/app+0xb)\n"
               "  name: \"step\"\n  kernel: \"saxpy\"\n  command: CL_COMMAND_NDRANGE_KERNEL\n");
}

Test(collect, groups_processes_whatever_their_load_address)
{
    struct clt_report *report = kept(clt_report_new(NULL, NULL));
    static const int ranks[] = {7, 1, 5, 6, 3};
    for (size_t index = 0; index < sizeof ranks / sizeof *ranks; index++) {
        struct forge *forge = forge_new();
        forge->header->rank = ranks[index];
        clt_ref module = forge_module(forge, text_format("/node%zu/app", index), index << 20);
        if (ranks[index] != 3)
            RECORD(forge, .state = HELD, .kind = CLT_BUFFER,
                   .created = forge_site_in(forge, CLT_FN_clCreateBuffer, module, 0x41));
        clt_report_add_ledger(report, forge->reader, CLT_END_EXIT);
    }
    cr_assert_eq(report->finding_count, 1);
    assert_has(render(report, CLT_FORMAT_TEXT, 0), "  in ranks 1, 5-7\n");
    assert_has(render(report, CLT_FORMAT_JSON, 0),
               "\"processes\": [0, 2, 3, 4], \"ranks\": [1, 5, 6, 7]");
}

Test(collect, makes_only_kept_alive_use_an_error_when_strict)
{
    struct forge *forge = forge_new();
    misuse_at(forge, CLT_FINDING_KEPT_ALIVE_USE, 1);
    misuse_at(forge, CLT_FINDING_UNKNOWN_HANDLE, 2);
    cr_assert_eq(clt_report_totals(report_of(forge, NULL)).errors, 0);
    struct clt_report *strict = kept(clt_report_new(&strictly, NULL));
    clt_report_add_ledger(strict, forge->reader, CLT_END_EXIT);
    struct clt_totals totals = clt_report_totals(strict);
    cr_assert(totals.errors == 1 && totals.notes == 1 && totals.misuses == 1);
}

Test(collect, gives_one_line_to_misuse_that_was_printed)
{
    struct forge *forge = forge_new();
    ((struct clt_ledger_finding *)forge_at(forge,
                                           misuse_at(forge, CLT_FINDING_USE_AFTER_RELEASE, 0xa)))
        ->printed = 1;
    misuse_at(forge, CLT_FINDING_USE_AFTER_RELEASE, 0xb);
    struct clt_report *report = report_of(forge, NULL);
    char *text = render(report, CLT_FORMAT_TEXT, CLT_TEXT_AFTER_MISUSE);
    assert_has(text, "at (/opt/app+0xa) (shown above)\n");
    assert_lacks(text, "#0 (/opt/app+0xa)");
    assert_has(text, "#0 (/opt/app+0xb)");
    assert_has(render(report, CLT_FORMAT_TEXT, 0), "#0 (/opt/app+0xa)");
}

Test(collect, announces_misuse_unless_it_is_suppressed_or_a_quiet_note)
{
    struct forge *forge = forge_new();
    clt_ref error = misuse_at(forge, CLT_FINDING_USE_AFTER_RELEASE, 0xa);
    clt_ref note = misuse_at(forge, CLT_FINDING_UNKNOWN_HANDLE, 0xb);
    struct clt_options options = {.quiet = true};
    struct clt_strbuf log;
    clt_strbuf_open(&log);
    cr_assert_eq(clt_report_announce(forge->reader, error, &options, rules_of("*:app"), log.out),
                 CLT_ANNOUNCE_SUPPRESSED);
    cr_assert_eq(clt_report_announce(forge->reader, note, &options, NULL, log.out),
                 CLT_ANNOUNCE_PRINTED);
    cr_assert_eq(clt_report_announce(forge->reader, UINT32_MAX, &options, NULL, log.out),
                 CLT_ANNOUNCE_FAILED);
    cr_assert_eq(clt_report_announce(forge->reader, error, &options, NULL, log.out),
                 CLT_ANNOUNCE_PRINTED);
    clt_strbuf_close(&log);
    cr_assert_str_eq(kept(log.text),
                     "==4121== use-after-release: a buffer used after it was released\n"
                     "  used by clGetMemObjectInfo\n    #0 (/opt/app+0xa)\n");
}

Test(collect, rebuilds_the_peak_from_live_and_freed_memory)
{
    struct forge *forge = forge_new();
    forge->summary->peak_epoch = 5;
    forge->summary->peak_bytes = 9 * MIB;
    forge->summary->peak_time = 1500000000;
    for (uint32_t epoch = 4; epoch <= 5; epoch++) {
        struct clt_ledger_site *freed =
            forge_at(forge, forge_site(forge, CLT_FN_clCreateBuffer, epoch));
        freed->peak_epoch = epoch;
        freed->peak_bytes = 8 * MIB;
        RECORD(forge, .state = HELD, .kind = CLT_BUFFER, .bytes = MIB, .epoch = epoch,
               .flags = CLT_RECORD_OWNS_MEMORY,
               .created = forge_site(forge, CLT_FN_clCreateBuffer, 0x10 + epoch));
    }
    assert_has(render(report_of(forge, NULL), CLT_FORMAT_TEXT, 0),
               "peak: 9 MiB of device memory after 1.50 s\n  8 MiB from (/opt/app+0x5)\n  1 MiB "
               "from (/opt/app+0x14)\n==");
    /* As when several threads have not yet added up their tallies. */
    forge->summary->peak_bytes = 2 * MIB;
    assert_has(render(report_of(forge, NULL), CLT_FORMAT_TEXT, 0),
               "peak: 9 MiB of device memory after 1.50 s\n  8 MiB from (/opt/app+0x5)\n  1 MiB "
               "from (/opt/app+0x14)\n==");
}

Test(collect, warns_of_each_gap_and_of_seeing_nothing)
{
    static const char *const advice[] = {"ulimit -v",         "Fix these", "model",
                                         "OCL_ICD_VENDORS",   "-lcltrack", "pocl-opencl-icd",
                                         "ocl-icd-libopencl1"};
    struct forge *forge = forge_new();
    for (size_t bit = 0; bit < sizeof advice / sizeof *advice; bit++) {
        forge->header->gaps = 1u << bit;
        char *text = render(report_of(forge, NULL), CLT_FORMAT_TEXT, 0);
        cr_assert_eq(text_count(text, "warning:"), 1);
        assert_has(text, advice[bit]);
    }
    char *text = render(kept(clt_report_new(NULL, NULL)), CLT_FORMAT_TEXT, 0);
    assert_has(text, "no OpenCL call seen");
    assert_has(text, "--attach=audit");
}

Test(collect, bounds_a_timeline_without_losing_its_spike)
{
    enum {
        COUNT = 10000
    };
    struct clt_sample *samples = kept(calloc(COUNT, sizeof *samples));
    for (int index = 0; index < COUNT; index++)
        samples[index] = (struct clt_sample){index, 1, index == 4321 ? MIB : 1};
    struct clt_report_process *process = report_of(forge_new(), NULL)->processes[0];
    clt_report_set_timeline(process, samples, COUNT);
    cr_assert_eq(process->sample_count, CLT_TIMELINE_MAX);
    cr_assert_eq(process->timeline[4321 * CLT_TIMELINE_MAX / COUNT].bytes, MIB);
    cr_assert_eq(process->timeline[CLT_TIMELINE_MAX - 1].seconds, COUNT - 1);
}

Test(collect, keeps_only_what_an_injected_failure_added)
{
    struct forge *baseline = forge_new(), *failing = forge_new();
    leak_tile(baseline, 0, 0x41);
    leak_tile(baseline, 0, 0x42);
    failing->summary->injected = forge_site(failing, CLT_FN_clCreateKernel, 0x99);
    leak_tile(failing, 0, 0x41);
    leak_tile(failing, 0, 0x42);
    leak_tile(failing, 0, 0x42);

    struct clt_report *sweep = kept(clt_report_new(NULL, NULL));
    cr_assert_eq(clt_report_merge_added(sweep, report_of(failing, NULL), report_of(baseline, NULL)),
                 1);
    assert_has(render(sweep, CLT_FORMAT_TEXT, 0),
               "leak: 1 sub-buffer (128 B) never released\n"
               "  after the injected failure of clCreateKernel\n    #0 (/opt/app+0x99)\n"
               "  created by clCreateSubBuffer\n    #0 (/opt/app+0x42)\n");
}

static void leak_scanned(struct forge *forge, uint64_t offset, uint64_t bytes, bool is_reachable)
{
    forge->summary->was_scanned = 1;
    RECORD(forge, .state = HELD, .kind = CLT_BUFFER, .bytes = bytes,
           .flags = is_reachable ? CLT_RECORD_REACHABLE : 0,
           .created = forge_site(forge, CLT_FN_clCreateBuffer, offset));
}

static struct clt_totals totals_without_reachable(struct clt_report *report)
{
    static const struct clt_options lenient = {.notes = UINT64_C(1) << CLT_WORD_REACHABLE};
    struct clt_report *judged = kept(clt_report_new(&lenient, NULL));
    clt_report_merge(judged, report);
    return clt_report_totals(judged);
}

Test(reachable, leaks_take_a_line_each_after_the_lost_ones)
{
    struct forge *forge = forge_new();
    leak_scanned(forge, 0x41, MIB, true);
    leak_scanned(forge, 0x42, 64, false);
    leak_scanned(forge, 0x42, 64, true);
    struct clt_report *report = report_of(forge, NULL);
    cr_assert_str_eq(render(report, CLT_FORMAT_TEXT, 0),
                     "==4121== leak: 2 buffers (128 B) never released\n"
                     "  created by clCreateBuffer\n"
                     "    #0 (/opt/app+0x42)\n"
                     "  still reachable: 1 of them, perhaps by a stale copy of the handle\n"
                     "==4121== leak: 1 buffer (1 MiB) never released, but still reachable, from "
                     "(/opt/app+0x41)\n"
                     "==4121== SUMMARY: 3 objects leaked (1 MiB), 0 misuses, 0 suppressed; of the "
                     "leaked, 1 lost "
                     "and 2 still reachable\n");
    cr_assert_eq(totals_without_reachable(report).errors, 1);
}

Test(reachable, the_way_out_is_named_only_where_it_works)
{
    struct forge *forge = forge_new();
    leak_scanned(forge, 0x41, 64, true);
    struct clt_report *report = report_of(forge, NULL);
    assert_has(render(report, CLT_FORMAT_TEXT, 0), "--no-error=reachable would pass this run");
    cr_assert_eq(totals_without_reachable(report).errors, 0);
    misuse_at(forge, CLT_FINDING_USE_AFTER_RELEASE, 0x50);
    assert_has(render(report_of(forge, NULL), CLT_FORMAT_TEXT, 0), "would make them notes");
}

Test(reachable, is_unknown_once_a_process_was_not_scanned)
{
    struct forge *scanned = forge_new(), *unscanned = forge_new();
    leak_scanned(scanned, 0x41, 64, true);
    leak_scanned(unscanned, 0x41, 64, true);
    unscanned->summary->was_scanned = 0;
    struct clt_report *report = report_of(scanned, NULL);
    assert_has(render(report, CLT_FORMAT_JSON, 0), "\"reachable\": 1");
    clt_report_merge(report, report_of(unscanned, NULL));
    assert_lacks(render(report, CLT_FORMAT_JSON, 0), "reachable");
    cr_assert_eq(totals_without_reachable(report).errors, 1);
}
