/* Whose frame leads a stack, which stacks are one site, and how they are shown. */
#include <jansson.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "report/formats/text_stack.h"
#include "report/json/read.h"
#include "report/ledger/from_ledger.h"
#include "report/ledger/sampler.h"
#include "report/symbols/function_name.h"
#include "tests/report/forge.h"
#include "tests/support/findings.h"

#define BUFFER "Buffer@/usr/include/CL/opencl.hpp:9 "
#define REALLOC "realloc_insert@/usr/include/c++/12/vector.tcc:4 "
#define EMPLACE "emplace_back@/usr/include/c++/12/vector.tcc:7 "
#define BINDING "@/v/site-packages/pyopencl/_cl.so:64 "
#define EVAL "_PyEval_EvalFrameDefault@/usr/bin/python3.11:80 "
#define VECTORCALL "_PyFunction_Vectorcall@/usr/bin/python3.11:96 "
#define TO_DEVICE "to_device@/v/site-packages/pyopencl/array.py:20 "

static struct clt_report *leaks_from(const char *rules, const char *const *stacks)
{
    struct clt_report *report = kept(clt_report_new(NULL, rules ? rules_of(rules) : NULL));
    for (; *stacks; stacks++) {
        struct clt_report_finding leak = buffers_from(CLT_FINDING_LEAK, 1, *stacks);
        clt_report_absorb(report, &leak);
    }
    return report;
}

#define LEAKS(...) leaks_from(NULL, (const char *const[]){__VA_ARGS__, NULL})

static json_t *json_of(struct clt_report *report, enum clt_format format)
{
    return kept(json_loads(render(report, format, 0), 0, NULL));
}

static struct clt_report *through_json(struct clt_report *report, const char *rules)
{
    char *error;
    struct clt_report *read = clt_report_of_json("r", json_of(report, CLT_FORMAT_JSON), &error);
    cr_assert(read, "%s", error);
    struct clt_report *merged = kept(clt_report_new(NULL, rules_of(rules)));
    clt_report_merge(merged, kept(read));
    return merged;
}

Test(place, is_the_innermost_frame_of_the_users)
{
    static const char *const inside[] = {
        (BUFFER EMPLACE),
        "fill@/home/me/boost/compute/buffer.hpp:3 ",
        "clt_buffer@/home/me/.local/include/cltrack/objects.h:3 ",
        "__pthread_once_slow@/lib/x86_64-linux-gnu/libc.so.6:1 ",
        "Gemm@/usr/lib/x86_64-linux-gnu/libclblast.so.1:1 ",
        "cl::Buffer::Buffer(int)@/srv/bin/app:1 std::vector<int>::push_back(int)@/srv/bin/app:2 ",
        "ocl::Buffer::new@/home/me/.cargo/registry/src/ocl/buffer.rs:3 ",
        "fold@/rustc/59807616/library/core/src/iter.rs:3 alloc::vec::from_elem@/srv/bin/app:1 ",
        "_cgo_1a_Cfunc_clCreateBuffer@/tmp/go-build/cgo-gcc-prolog:3 runtime.asmcgocall@asm.s:8 ",
        (BINDING EVAL TO_DEVICE "invoke@<generated>:1 run@/usr/lib/python3.11/threading.py:9 "),
        "@/tmp/unpacked/jni.so:1 org.jocl.CL.clCreateBuffer@org/jocl/CL.java:5 ",
        "org.lwjgl.opencl.CL10.clCreateBuffer@CL10.java:5 java.util.List.forEach@List.java:7 ",
    };
    for (size_t index = 0; index < sizeof inside / sizeof *inside; index++) {
        const struct clt_backtrace *stack =
            stack_of("clCreateBuffer", text_format("%smine@a.c:1 main@a.c:2", inside[index]));
        cr_expect_eq(clt_backtrace_place(stack)->function, clt_text_intern("mine"), "%s",
                     inside[index]);
    }
}

Test(place, takes_no_code_of_the_users_for_a_librarys)
{
    static const char *const frames[] = {
        "f@/usr/src/app/service.py:1",  "f@<string>:1",
        "f@/home/me/src/runtime/a.c:1", "f@/home/me/build/lib/libmine.so:1",
        "f@/usr/bin/clpeak:1",          "core::fill(int)@/srv/bin/app:1",
        "f@/usr/bin/python-host:1",     "javafile.Reader.read@Reader.java:1",
    };
    for (size_t index = 0; index < sizeof frames / sizeof *frames; index++)
        cr_expect_eq(stack_of("clFinish", text_format("%s main@a.c:2", frames[index]))->place, 0,
                     "%s", frames[index]);
}

Test(place, is_the_innermost_named_library_frame_where_none_is_the_users)
{
    cr_assert_eq(stack_of("clFinish", "@/lib/a.so:1 run@/lib/a.so:2 go@/lib/b.so:3")->place, 1);
    cr_assert_eq(stack_of("clFinish", BINDING EVAL TO_DEVICE)->place, 2);
    cr_assert_eq(stack_of("clFinish", BINDING EVAL)->place, 0);
    cr_assert_eq(
        LEAKS("@/lib/a.so:1 run@/lib/a.so:9", "@/lib/a.so:2 run@/lib/a.so:9")->finding_count, 2);
}

Test(sites, are_one_if_they_agree_in_the_users_frames)
{
    struct clt_report *report = LEAKS(BUFFER EMPLACE "build@a.cpp:17 main@a.cpp:30",
                                      BUFFER REALLOC EMPLACE "build@a.cpp:17 main@a.cpp:30",
                                      BUFFER EMPLACE "build@a.cpp:17 main@a.cpp:31");
    cr_assert(report->finding_count == 2 && report->findings[0]->count == 2);
    report = LEAKS(BINDING TO_DEVICE EVAL "keep@s.py:11 " VECTORCALL EVAL "<module>@s.py:20",
                   BINDING TO_DEVICE "keep@s.py:11 <module>@s.py:20 " EVAL,
                   BINDING TO_DEVICE "keep@s.py:12 <module>@s.py:20 " EVAL);
    cr_assert(report->finding_count == 2 && report->findings[0]->bytes == 200);
}

Test(sites, are_one_whichever_objects_were_retained_and_each_retain_takes_a_line)
{
    struct clt_report *report = LEAKS("f@a.c:1");
    static const char *const retains[] = {BUFFER "g@a.c:5 main@a.c:9",
                                          BUFFER EMPLACE "g@a.c:5 main@a.c:9", "h@a.c:7"};
    for (size_t index = 0; index < sizeof retains / sizeof *retains; index++) {
        struct clt_report_finding leak = buffers_from(CLT_FINDING_LEAK, 1, "f@a.c:1");
        leak.stacks[CLT_ROLE_RETAINED] = stack_of("clRetainMemObject", retains[index]);
        clt_finding_add_retained_site(&leak, leak.stacks[CLT_ROLE_RETAINED]);
        clt_report_absorb(report, &leak);
    }
    assert_has(render(report, CLT_FORMAT_TEXT, 0),
               "4 buffers (400 B) never released\n  created by clCreateBuffer\n    #0 f a.c:1\n"
               "  retained by clRetainMemObject at g a.c:5 < main a.c:9\n"
               "  also retained by clRetainMemObject at h a.c:7\n==");
    cr_assert_eq(through_json(report, "leak:^h$")->findings[0]->count, 3);
}

Test(sites, lose_to_a_rule_only_the_variant_that_it_matches)
{
    static const char *const stacks[] = {BUFFER REALLOC EMPLACE "build@a.cpp:17",
                                         BUFFER EMPLACE "build@a.cpp:17",
                                         BUFFER EMPLACE "build@a.cpp:17", NULL};
    struct clt_report *reports[] = {leaks_from("leak:realloc_insert", stacks),
                                    through_json(leaks_from(NULL, stacks), "leak:realloc_insert")};
    for (size_t index = 0; index < sizeof reports / sizeof *reports; index++) {
        struct clt_totals totals = clt_report_totals(reports[index]);
        cr_assert(totals.suppressed == 1 && totals.leaked_objects == 2 &&
                  totals.leaked_bytes == 200);
        assert_lacks(render(reports[index], CLT_FORMAT_JSON, 0), "realloc_insert");
    }
}

Test(sites, of_a_script_lead_every_format)
{
    char *script = scratch_file("s.py", "def keep(x):\n    HELD.append(to_device(x))\n");
    struct clt_report *report =
        through_json(LEAKS(text_format(BINDING EVAL TO_DEVICE
                                       "keep@%s:2 " EVAL "run@/usr/lib/python3.11/threading.py:9 "
                                       "<module>@m.py:20 " EVAL,
                                       script)),
                     "");
    assert_has(render(report, CLT_FORMAT_TEXT, 0),
               text_format("  created by clCreateBuffer, through 2 library frames of to_device\n"
                           "    #0 keep %s:2\n       ... 1 library frame\n"
                           "    #1 <module> m.py:20\n==",
                           script));
    json_t *finding = json_at(json_of(report, CLT_FORMAT_JSON), "findings.0");
    cr_assert_eq(json_array_size(json_at(finding, "stacks.created")), 8);
    cr_assert(json_equal(json_at(finding, "site"), json_at(finding, "stacks.created.3")));
    cr_assert_str_eq(text_at(finding, "site.language"), "python");
    cr_assert_eq(number_at(json_of(report, CLT_FORMAT_SARIF),
                           "runs.0.results.0.locations.0.physicalLocation.region.startLine"),
                 2);
    cr_assert_str_eq(render(report, CLT_FORMAT_FOLDED, 0),
                     "<module>;run;keep;to_device;clCreateBuffer 100\n");
    assert_has(render(report, CLT_FORMAT_HTML, 0), "HELD.append(to_device(x))");
    assert_has(render(report, CLT_FORMAT_SUPPRESSIONS, 0),
               "\n  < keep in s.py\n  < <module> in m.py\n");
    cr_assert_eq(through_json(report, "leak:^keep$")->finding_count, 0);
    cr_assert_eq(through_json(report, "leak:/s.py$")->finding_count, 0);
    cr_assert_eq(through_json(report, "leak:/s.py:1$")->finding_count, 1);
}

Test(sites, of_a_class_find_its_source_below_the_current_folder)
{
    cr_assert(chdir(scratch_path(".")) == 0 && mkdir("src", 0700) == 0 &&
              mkdir("src/app", 0700) == 0);
    scratch_file("src/app/Cache.java", "keep(buffer);\n");
    struct clt_report *report = LEAKS("app.Cache.fill@app/Cache.java:1");
    assert_has(render(report, CLT_FORMAT_HTML, 0), "keep(buffer);");
    assert_has(render(report, CLT_FORMAT_SARIF, 0), "\"src/app/Cache.java\"");
}

Test(sites, of_a_peak_are_the_users_and_have_callers_where_they_share_a_line)
{
    char *text = render(sample_report("upgrade/0.2/python.json"), CLT_FORMAT_TEXT, 0);
    assert_has(text, "  64 B from keep cache.py:8 < <module> cache.py:11\n");
    text = render(sample_report("upgrade/0.2/cpp.json"), CLT_FORMAT_TEXT, 0);
    assert_has(text, "  256 B from fill(...) container.cpp:7\n");
}

Test(sites, show_every_frame_and_whole_names_with_full_stacks)
{
    static const char name[] = "fill(std::vector<int,std::allocator<int>>&)";
    struct clt_report *report = LEAKS(text_format("run@/usr/lib/a.so:1 %s@a.cpp:3", name));
    assert_has(render(report, CLT_FORMAT_TEXT, 0),
               "through 1 library frame of run in a.so\n    #0 fill(...) a.cpp:3\n");
    clt_full_stacks = true;
    assert_has(
        render(report, CLT_FORMAT_TEXT, 0),
        text_format("clCreateBuffer\n    #0 run (/usr/lib/a.so+0x1)\n    #1 %s a.cpp:3\n", name));
}

Test(sites, in_a_stripped_library_have_its_short_name_and_the_function_called)
{
    assert_has(render(LEAKS("@/home/me/libs.so:16 helper@/home/me/libs.so:32 "
                            "run@/home/me/libs.so:48 main@a.c:1"),
                      CLT_FORMAT_TEXT, 0),
               "    #0 (libs.so+0x10, under run)\n");
    assert_has(render(LEAKS("@/home/me/libs.so:16 main@a.c:1"), CLT_FORMAT_TEXT, 0),
               "    #0 (libs.so+0x10)\n");
}

Test(names, are_shortened)
{
    static const char *const cases[][2] = {
        {"main", "main"},
        {"int& std::vector<cl::Buffer, std::allocator<cl::Buffer> >::at<int>(int) const",
         "std::vector<...>::at<int>(int) const"},
        {"(anonymous namespace)::f(unsigned long, unsigned long, void*)",
         "(anonymous namespace)::f(...)"},
        {"void (anonymous namespace)::f<int>(int)", "(anonymous namespace)::f<int>(int)"},
        {"a::operator<(std::pair<int, int> const&, int)", "a::operator<(...)"},
        {"a::operator->() const", "a::operator->() const"},
        {"a::operator unsigned int()", "a::operator unsigned int()"},
        {"f(int) const::{lambda(int)#1}::operator()(int) const",
         "f(int) const::{lambda(int)#1}::operator()(int) const"},
        {"<app::Tile<fn(u8) -> u8, alloc::alloc::Global> as core::ops::Drop>::drop",
         "<app::Tile<...> as core::ops::Drop>::drop"},
        {"never<closed(at all, however long it goes on",
         "never<closed(at all, however long it goes on"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
        cr_expect_str_eq(kept(clt_function_name_shorten(cases[index][0])), cases[index][1]);
}

Test(names, are_demangled_and_have_their_old_form_as_an_alias)
{
    static const char *const cases[][3] = {
        {"_ZN3app12Buf$LT$T$GT$3new17h0123456789abcdefE", "app::Buf<T>::new",
         "app::Buf$LT$T$GT$::new::h0123456789abcdef"},
        {"_ZN3app4main17h0123456789abcdefE.llvm.123", "app::main", "app::main::h0123456789abcdef"},
        {"_ZN15_$LT$a..Buf$GT$3new17h0123456789abcdefE", "<a::Buf>::new", "_ZN15_$LT$a"},
        {"_RNvCs1234_3app4main", "app::main", "_RNvCs1234_3app4main"},
        {"_Z4filli.isra.0", "fill(int)", "fill(int)"},
        {"fill.constprop.0.cold", "fill", "fill"},
        {"memcpy@GLIBC_2.2.5", "memcpy", "memcpy"},
        {"main.partition.func1", "main.partition.func1", "main"},
        {"_Reset", "_Reset", "_Reset"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        cr_expect_str_eq(kept(clt_function_name_demangle(cases[index][0], NULL)), cases[index][1]);
        cr_expect_str_eq(kept(clt_function_name_alias(cases[index][0], NULL)), cases[index][2]);
    }
}

Test(mappings, only_may_keep_their_buffer_alive)
{
    struct forge *forge = forge_new();
    static const clt_kind children[] = {CLT_MAPPING, CLT_SUB_BUFFER};
    static const char *const summaries[] = {
        "(8 B, which may keep 1 KiB alive)",
        "(16 B, keeping 2 KiB alive, and may keep 1 KiB alive)"};
    for (size_t index = 0; index < 2; index++) {
        clt_ref buffer = RECORD(forge, .state = KEPT, .kind = CLT_BUFFER, .bytes = 1024 << index,
                                .flags = CLT_RECORD_OWNS_MEMORY);
        RECORD(forge, .state = HELD, .kind = children[index], .bytes = 8, .parent = buffer);
        struct clt_report *report = through_json(report_of(forge, NULL), "");
        char *text = render(report, CLT_FORMAT_TEXT, 0);
        assert_has(text, "  may keep alive: a released buffer (1 KiB)");
        cr_assert_eq(text_count(text, "keeps alive"), index);
        assert_has(text, summaries[index]);
        cr_assert_eq(text_count(render(report, CLT_FORMAT_JSON, 0), "\"may_keep_alive\": true"), 1);
        cr_assert_eq(text_count(render(report, CLT_FORMAT_SARIF, 0), "\"mayKeepAlive\": true"), 1);
    }
}

/* A site at one line of /opt/app, which goes through an installed library by the way `way`. */
static clt_ref site_by_way(struct forge *forge, uint64_t way)
{
    size_t size = sizeof(struct clt_ledger_site) + 2 * sizeof(struct clt_ledger_frame);
    struct clt_ledger_site *site = kept(calloc(1, size));
    *site = (struct clt_ledger_site){.hash = way, .function = CLT_FN_clCreateBuffer, .depth = 2};
    site->frames[0].module = forge_module(forge, "/usr/lib/libvendor.so", 0);
    site->frames[0].offset = way;
    site->frames[1].module = forge_module(forge, "/opt/app", 0);
    site->frames[1].offset = 7;
    return forge_item(forge, site, size);
}

enum course {
    TAKES_TURNS,
    MOVES_OVER,
    LEAKS_BESIDE_A_POOL
};

/* Ten seconds in which one line makes a buffer every tenth of one, by the ways 1 and 2. */
static struct clt_report *sampled(enum course course, const char *rules)
{
    struct forge *forge = forge_new();
    clt_ref sites[] = {site_by_way(forge, 1), site_by_way(forge, 2)};
    clt_ref pool[1000];
    for (int index = 0; index < 1000 && course != TAKES_TURNS; index++)
        pool[index] = RECORD(forge, .state = HELD, .kind = CLT_BUFFER, .created = sites[0]);
    struct clt_ledger_sampler *sampler = clt_ledger_sampler_new();
    for (uint64_t step = 0; step < 100; step++) {
        clt_ledger_sampler_advance(sampler, forge->reader, (step + 1) * 100000000);
        RECORD(forge, .state = HELD, .kind = CLT_BUFFER,
               .created = sites[course == TAKES_TURNS ? step / 10 % 2 : 1]);
        if (course == MOVES_OVER)
            ((struct clt_record *)forge_at(forge, pool[step]))->state = DEAD;
    }
    struct clt_report *report = kept(clt_report_new(NULL, rules_of(rules)));
    clt_ledger_sampler_close(sampler, forge->reader, report,
                             clt_report_add_process(report, forge->reader, CLT_END_EXIT));
    return report;
}

Test(growth, is_judged_on_the_sum_of_a_lines_ways)
{
    struct clt_report *report = sampled(TAKES_TURNS, "");
    cr_assert(report->finding_count == 1 && report->findings[0]->count == 100);
    cr_assert_float_eq(report->findings[0]->objects_per_second, 10, 0.5);
    cr_assert_eq(sampled(MOVES_OVER, "")->finding_count, 0);
}

Test(growth, is_hidden_by_neither_a_steady_way_nor_a_rule_for_it)
{
    cr_assert_eq(sampled(LEAKS_BESIDE_A_POOL, "")->findings[0]->count, 100);
    cr_assert_eq(sampled(LEAKS_BESIDE_A_POOL, "growth:vendor.so+0x1$")->finding_count, 1);
    cr_assert_eq(sampled(LEAKS_BESIDE_A_POOL, "growth:vendor.so+0x2$")->finding_count, 0);
}
