/* Replay of made-up events, whose times, order and omissions the test chooses. */
#include <criterion/criterion.h>

#include "trace/replay/decoder.h"
#include "trace/replay/traced.h"

#define SECOND UINT64_C(1000000000)
#define SITE 7

static uint64_t now;
static uint64_t pid;
static uint64_t changes[3]; /* by pid */

static void run(const char *event, union clt_trace_payload payload)
{
    payload.from = (struct clt_trace_origin){pid, pid};
    clt_decoder_run(clt_decoder_find(event), &payload, now, 1);
}

#define RUN(event, member, ...)                                                                    \
    run("cltrack:" #event, (union clt_trace_payload){.member = {__VA_ARGS__}})
#define CHANGE(event, member, ...) (changes[pid]++, RUN(event, member, __VA_ARGS__))

/* An object's handle is 16 times its id. */
#define HANDLE(id) ((void *)(uintptr_t)(16 * (id)))
#define CREATE(id, ...)                                                                            \
    CHANGE(created, created, .object = (id), .handle = 16 * (id), .site = SITE, __VA_ARGS__)
#define BUFFER(id, size, ...)                                                                      \
    CREATE(id, .kind = CLT_BUFFER, .bytes = (size), .owns_memory = 1, __VA_ARGS__)
#define CHILD_OF(id) .parent = 16 * (id), .parent_object = (id)

static struct clt_span text(const char *string)
{
    return (struct clt_span){string, strlen(string)};
}

static void start(uint64_t process, const char *function)
{
    pid = process;
    changes[pid] = 0;
    RUN(process_start, process_start, .version = 1, .started = now);
    RUN(site, site, .site = SITE, .function = text(function));
}

static void destroy(uint64_t id)
{
    CHANGE(released, change, .object = id);
    CHANGE(destroyed, change, .object = id);
}

static const struct clt_report_process *end(void)
{
    RUN(process_end, process_end, .changes = changes[pid]);
    return clt_replay.report->processes[clt_replay.report->process_count - 1];
}

static clt_object_info info_of(uint64_t id)
{
    clt_object_info info = {.size = sizeof info};
    cr_assert_neq(clt_lookup(HANDLE(id), &info), CLT_STATE_UNKNOWN);
    return info;
}

static void set_up(void)
{
    clt_replay.report = clt_report_new(NULL, NULL);
    clt_replay_start();
    start(1, "clCreateBuffer");
}

TestSuite(events, .init = set_up);

Test(events, give_a_timeline_of_what_is_held_and_of_all_memory)
{
    CREATE(1, .kind = CLT_DEVICE);
    BUFFER(2, 100);
    BUFFER(3, 20, .ignored = 1);
    CREATE(4, .kind = CLT_SUB_BUFFER, .bytes = 5, CHILD_OF(2));
    now = SECOND;
    CHANGE(released, change, .object = 2);
    now = 2 * SECOND;
    destroy(4);
    CHANGE(destroyed, change, .object = 2);
    now = 3 * SECOND;
    const struct clt_report_process *process = end();

    static const uint64_t objects[] = {2, 1, 0, 0}, bytes[] = {120, 120, 20, 20};
    size_t samples[4] = {0};
    for (size_t i = 0; i < process->sample_count; i++) {
        size_t second = (size_t)process->timeline[i].seconds;
        cr_assert_lt(second, 4);
        cr_assert_eq(process->timeline[i].objects, objects[second]);
        cr_assert_eq(process->timeline[i].bytes, bytes[second]);
        samples[second]++;
    }
    cr_assert(samples[0] > 30 && samples[1] > 30 && samples[2] > 30 && samples[3] == 1);
    cr_assert(process->peak_bytes == 120 && process->peak_seconds == 2);
}

Test(events, of_a_long_run_give_an_even_timeline_that_keeps_a_spike)
{
    for (uint64_t hour = 0; hour < 100; hour++, now += 3600 * SECOND) {
        if (hour == 1)
            BUFFER(1, 4096);
        if (hour == 2)
            destroy(1);
    }
    const struct clt_report_process *process = end();
    cr_assert_leq(process->sample_count, CLT_TIMELINE_MAX);
    uint64_t highest = 0;
    for (size_t i = 1; i < process->sample_count; i++) {
        double step = process->timeline[i].seconds - process->timeline[i - 1].seconds;
        cr_assert(step > 0 && step < 3600, "%g s after sample %zu", step, i);
        highest = process->timeline[i].bytes > highest ? process->timeline[i].bytes : highest;
    }
    cr_assert_eq(highest, 4096);
}

Test(events, of_two_processes_keep_their_objects_sites_and_peaks_apart)
{
    BUFFER(1, 1000);
    clt_site first = info_of(1).created;
    clt_mark mark = clt_mark_now();
    start(2, "clSVMAlloc");
    BUFFER(1, 30);
    BUFFER(2, 4);
    cr_assert_neq(info_of(1).created, first);
    cr_assert_eq(clt_each_held_since(mark, NULL, NULL), 2);
    destroy(1);

    pid = 1;
    BUFFER(3, 200);
    cr_assert_eq(info_of(1).bytes, 1000);
    cr_assert_eq(info_of(3).generation, 3);
    cr_assert_eq(clt_lookup(HANDLE(2), NULL), CLT_STATE_UNKNOWN);
    cr_assert_eq(clt_each_held_since(mark, NULL, NULL), 1);
    destroy(1);
    clt_usage memory = clt_usage_of_memory();
    cr_assert(memory.live_bytes == 200 && memory.peak_bytes == 1200);
    const struct clt_report_process *process = end();
    cr_assert(process->objects_created == 2 && process->peak_sites[0].bytes == 1200);

    pid = 2;
    CHANGE(retained, change, .object = 2);
    memory = clt_usage_of_memory();
    cr_assert(memory.live_bytes == 4 && memory.peak_bytes == 34);
    cr_assert_str_eq(clt_site_function(first), "clCreateBuffer");
    process = end();
    cr_assert(process->peak_site_count == 1 && process->peak_sites[0].bytes == 34);
    cr_assert_eq(clt_report_totals(clt_replay.report).leaked_bytes, 204);
}

Test(events, reuse_the_records_of_dead_objects_and_ended_processes)
{
    for (int process = 0; process < 100; process++) {
        start(1, "clCreateBuffer");
        for (uint64_t id = 1; id <= 1000; id++) {
            BUFFER(id, 1, CHILD_OF(5000));
            CHANGE(annotated, annotated, .object = id, .held = 1, .name = text("named"));
            if (id > 10)
                destroy(id);
        }
    }
    cr_assert_leq(clt_ledger->size, 4 * CLT_LEDGER_BLOCK_SIZE);
}

Test(events, that_lack_a_childs_end_do_not_give_it_another_parent)
{
    const uint64_t held = 2;
    BUFFER(1, 100);
    BUFFER(held, 100);
    CREATE(3, .kind = CLT_SUB_BUFFER, CHILD_OF(1));
    CHANGE(annotated, annotated, .object = 3, .held = 1, .holds = {&held, 1});
    destroy(1);
    destroy(held);
    for (uint64_t id = 4; id <= 5; id++) {
        BUFFER(id, 100);
        CHANGE(released, change, .object = id);
        cr_assert_eq(clt_each_child(HANDLE(id), NULL, NULL), 0);
    }
    cr_assert_eq(info_of(3).parent, HANDLE(1));
    end();
    cr_assert_eq(clt_report_totals(clt_replay.report).kept_alive_bytes, 0);
}

Test(events, that_lack_a_parents_creation_still_give_its_handle)
{
    BUFFER(2, 100, CHILD_OF(1));
    cr_assert_eq(info_of(2).parent, HANDLE(1));
    cr_assert_eq(clt_lookup(HANDLE(1), NULL), CLT_STATE_UNKNOWN);
    cr_assert_eq(clt_each_object(CLT_ALL_KINDS, NULL, NULL), 1);
}

Test(events, of_a_module_keep_its_language_and_function)
{
    const uint32_t modules[] = {1, 2};
    const uint64_t offsets[] = {12, 0x40};
    RUN(module, module, .module = 1, .path = text("/app.py"), .language = CLT_LANGUAGE_PYTHON,
        .function = text("serve"));
    RUN(module, module, .module = 2, .path = text("/app"));
    RUN(site, site, .site = 1, .function = text("clCreateBuffer"), .modules = {modules, 2},
        .offsets = {offsets, 2});
    const struct clt_ledger_site *site = clt_ledger_at(clt_traced_site(1));
    const struct clt_ledger_module *script = clt_ledger_at(site->frames[0].module);
    const struct clt_ledger_module *native = clt_ledger_at(site->frames[1].module);
    cr_assert_eq(script->language, CLT_LANGUAGE_PYTHON);
    cr_assert_str_eq(clt_ledger_text(script->function), "serve");
    cr_assert(native->language == CLT_LANGUAGE_NATIVE && native->function == 0);
}

Test(events, that_define_a_site_twice_leave_it_one_site)
{
    BUFFER(1, 100);
    RUN(site, site, .site = SITE, .function = text("clCreateBuffer"));
    BUFFER(2, 100);
    cr_assert_eq(info_of(1).created, info_of(2).created);
}

static void keep_finding(const clt_finding_event *event, void *kept)
{
    *(clt_finding_event *)kept = *event;
}

Test(events, of_every_misuse_reach_observers_and_the_report_with_their_second_object)
{
    clt_finding_event told;
    clt_on_finding(keep_finding, &told, NULL);
    size_t misuses = 0;
    for (unsigned id = 0; id <= UINT8_MAX; id++) {
        CHANGE(finding, finding, .id = id, .other = SITE, .other_kind = CLT_CONTEXT);
        if (!clt_finding_is_misuse(id))
            continue;
        cr_assert(told.id == id && told.other_kind == CLT_CONTEXT);
        cr_assert_str_eq(clt_site_function(told.other), "clCreateBuffer");
        CHANGE(finding, finding, .id = id);
        cr_assert(told.other == 0 && told.other_kind == CLT_KIND_COUNT);
        misuses++;
    }
    end();
    size_t with_other = 0;
    for (size_t i = 0; i < clt_replay.report->finding_count; i++) {
        const struct clt_report_finding *finding = clt_replay.report->findings[i];
        with_other += finding->stacks[CLT_ROLE_OTHER] && finding->other_kind == CLT_CONTEXT;
    }
    cr_assert(misuses > 0 && with_other == misuses);
    cr_assert_eq(clt_replay.report->finding_count, 2 * misuses);
    cr_assert_eq(clt_replay.unknown_events, UINT8_MAX + 1 - CLT_FINDING_COUNT);
}

static void count_finding(const clt_finding_event *event, void *count)
{
    cr_assert_str_eq(clt_site_function(event->used), "clFinish");
    ++*(int *)count;
}

Test(events, a_call_without_an_exit_was_interrupted)
{
    int told = 0;
    cr_assert_not_null(clt_on_finding(count_finding, &told, NULL));
    RUN(clFinish_entry, call, .status = 0);
    start(2, "clCreateBuffer");
    RUN(clFlush_entry, call, .status = 0);
    RUN(clFlush_exit, call, .status = 0);
    clt_traced_end_all();
    cr_assert_eq(told, 1);
    cr_assert_eq(clt_replay.report->finding_count, 1);
    const struct clt_report_finding *finding = clt_replay.report->findings[0];
    cr_assert_eq(finding->id, CLT_FINDING_INTERRUPTED_CALL);
    cr_assert_str_eq(finding->stacks[CLT_ROLE_USED]->call, "clFinish");
}
