/* Naming frames from files in every state that a module can be in once its process is gone. */
#include <dlfcn.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

#include "report/ledger/sites.h"
#include "report/symbols/source_path.h"
#include "tests/report/forge.h"
#include "tests/support/run.h"

/* A frame in a copy of a library. The library itself is unloaded again. */
struct sample {
    struct forge *forge;
    struct clt_ledger_module *module;
    clt_ref site;
    char *path;
    int lines[2];
};

static void run_tool(const char *tool, const char *const *arguments)
{
    struct run *run = RUN(.way = WAY_NONE, .program = tool, .arguments = arguments);
    assert_status(run, 0);
}

static struct sample sample_of(const char *library)
{
    struct sample sample = {.forge = forge_new(), .path = scratch_path("lib copy.so")};
    void *handle = dlopen(program_path(library), RTLD_NOW);
    cr_assert(handle, "%s", dlerror());
    struct link_map *map;
    cr_assert(dlinfo(handle, RTLD_DI_LINKMAP, &map) == 0);
    uintptr_t offset = ((uintptr_t (*)(int *))dlsym(handle, "probe"))(sample.lines) - map->l_addr;
    dlclose(handle);

    run_tool("cp", LIST(program_path(library), sample.path));
    clt_ref module = forge_module(sample.forge, sample.path, 0);
    sample.module = forge_at(sample.forge, module);
    sample.site = forge_site_in(sample.forge, CLT_FN_clCreateBuffer, module, offset);
    return sample;
}

static const struct clt_backtrace *resolve(const struct sample *sample)
{
    clt_backtrace_forget_all();
    return clt_backtrace_of_site(sample->forge->reader, sample->site);
}

static void assert_source_lines(const struct sample *sample, const char *outer)
{
    const struct clt_backtrace *stack = resolve(sample);
    cr_assert_eq(stack->depth, 2);
    assert_has(stack->frames[0]->function, "inner");
    assert_has(stack->frames[0]->file, "programs/inner.h");
    cr_assert(stack->frames[0]->path[0] == '/' && stack->frames[0]->inlined);
    cr_assert_eq(stack->frames[0]->line, (uint32_t)sample->lines[0]);
    cr_assert_str_eq(stack->frames[1]->function, outer);
    assert_has(stack->frames[1]->file, "programs/frames.c");
    cr_assert(stack->frames[1]->line == (uint32_t)sample->lines[1] && !stack->frames[1]->inlined);
}

static const struct clt_source_frame *assert_only_offset(const struct sample *sample)
{
    const struct clt_backtrace *stack = resolve(sample);
    cr_assert_eq(stack->depth, 1);
    const struct clt_source_frame *frame = stack->frames[0];
    cr_assert(!frame->function && !frame->file && frame->offset > 0);
    cr_assert_str_eq(frame->module, sample->path);
    return frame;
}

static char *split_debug_file(const struct sample *sample)
{
    char *debug = scratch_path("frames.debug");
    run_tool("objcopy", LIST("--only-keep-debug", sample->path, debug));
    run_tool("objcopy", LIST("--strip-all", "--add-gnu-debuglink", debug, sample->path));
    return debug;
}

Test(symbols, give_inlined_frames_without_an_address_index)
{
    struct sample sample = sample_of("libreport_frames.so");
    assert_source_lines(&sample, "outer");
    run_tool("objcopy", LIST("--remove-section=.debug_aranges", sample.path));
    assert_source_lines(&sample, "outer");
}

Test(symbols, are_demangled_with_or_without_debug_information)
{
    struct sample sample = sample_of("libreport_frames_cpp.so");
    assert_source_lines(&sample, "tiles::maker<int>::outer(int*)");
    run_tool("objcopy", LIST("--strip-debug", sample.path));
    const struct clt_source_frame *frame = resolve(&sample)->frames[0];
    cr_assert_str_eq(frame->function, "tiles::maker<int>::outer(int*)");
    cr_assert_null(frame->file);
}

Test(symbols, come_from_a_separate_debug_file_only_if_it_matches)
{
    struct sample sample = sample_of("libreport_frames.so");
    char *debug = split_debug_file(&sample);
    assert_source_lines(&sample, "outer");
    run_tool("cp", LIST(program_path("libreport_frames_cpp.so"), debug));
    assert_only_offset(&sample);
}

Test(symbols, come_from_a_debug_file_that_has_only_a_checksum)
{
    struct sample sample = sample_of("libreport_frames.so");
    run_tool("objcopy", LIST("--remove-section=.note.gnu.build-id", sample.path));
    split_debug_file(&sample);
    assert_source_lines(&sample, "outer");
}

Test(symbols, are_not_taken_from_a_file_that_was_replaced)
{
    struct sample sample = sample_of("libreport_frames.so");
    sample.module->build_id_length = strlen(FRAMES_BUILD_ID);
    memcpy(sample.module->build_id, FRAMES_BUILD_ID, strlen(FRAMES_BUILD_ID));
    assert_source_lines(&sample, "outer");
    run_tool("cp", LIST(program_path("libreport_frames_cpp.so"), sample.path));
    cr_assert(assert_only_offset(&sample)->replaced);
}

Test(symbols, fall_back_on_an_offset_and_never_wait_on_a_fifo)
{
    struct sample sample = sample_of("libreport_frames.so");
    char *debug = split_debug_file(&sample);
    cr_assert(remove(debug) == 0 && mkfifo(debug, 0600) == 0);
    assert_only_offset(&sample);
    scratch_file("lib copy.so", "\177ELF, cut short");
    assert_only_offset(&sample);
    cr_assert(remove(sample.path) == 0);
    assert_only_offset(&sample);
    cr_assert(mkfifo(sample.path, 0600) == 0);
    assert_only_offset(&sample);
}

Test(symbols, show_a_file_from_the_current_or_the_build_folder)
{
    static const char *const cases[][4] = {
        {"/home/app", "src/tiles.c", "src/tiles.c", "/home/app/src/tiles.c"},
        {"/home/app/build", "../src/.//tiles.c", "/home/app/src/tiles.c", "/home/app/src/tiles.c"},
        {"/home/app", "/home/apple/a.c", "/home/apple/a.c", "/home/apple/a.c"},
        {"/tmp/build", "/usr/src/a.c", "src/a.c", "/usr/src/a.c"},
        {"./csu", "../../sysdeps/a.c", "../sysdeps/a.c", "../sysdeps/a.c"},
    };
    cr_assert(chdir("/usr") == 0);
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        struct clt_source_path path = clt_source_path(cases[index][0], cases[index][1]);
        cr_expect_str_eq(path.shown, cases[index][2]);
        cr_expect_str_eq(path.full, cases[index][3]);
    }
}
