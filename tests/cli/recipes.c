/* The manual's recipes, followed as they are written, on the project in project/. */
#include "tests/cli/cli.h"

/* The next block of `language` in a page, which `*page` then points past. NULL after the last. */
static char *next_block(const char **page, const char *language)
{
    const char *start = strstr(*page, text_format("```%s\n", language));
    if (!start)
        return NULL;
    start = strchr(start, '\n') + 1;
    *page = strstr(start, "```");
    return text_format("%.*s", (int)(*page - start), start);
}

static struct run *shell(const char *script, const char *input)
{
    return RUN(.program = "sh", .way = WAY_NONE, .driver = DRIVER_TEST, .input = input,
               .directory = scratch_path("."), .arguments = LIST("-ec", script),
               .environment = LIST(text_format("PATH=%s:%s", build_path("bin"), getenv("PATH"))));
}

static void build(const char *flags)
{
    static const char script[] =
        "cc() { '" CC "' -DCL_TARGET_OPENCL_VERSION=300 -I'" OPENCL_INCLUDE "' \"$@\"; }\n"
        "cp '" PROJECT "'/* .\n"
        "cc -O1 -s -shared -fPIC solver.c '" OPENCL_LOADER "' -o libsolver.so\n"
        "cc -g app.c -L. -lsolver '" OPENCL_LOADER "' -Wl,-rpath,. -o app ";
    assert_status(shell(text_format("%s%s", script, flags), NULL), 0);
}

Test(recipe, gdb_stops_at_the_offending_call_and_goes_on)
{
    const char *page = strstr(file_text(DOCS "/usage.md"), "## In a debugger");
    const char *start = next_block(&page, "sh");
    const char *commands = next_block(&page, "gdb");
    const char *setting = strstr(page, "`set environment") + 1;
    build("-DFREES_TWICE -DROUNDS=1");
    struct run *runs[] = {
        shell(start, commands),
        shell(text_format("OPENCL_LAYERS='%s' gdb ./app", library_path()),
              text_format("%.*s\n%s", (int)strcspn(setting, "`"), setting, commands)),
    };
    for (size_t index = 0; index < sizeof runs / sizeof *runs; index++) {
        assert_printed(runs[index], "SIGTRAP");
        assert_printed(runs[index], "clReleaseMemObject(tile);");
        assert_printed(runs[index], "tile = 0x");
        assert_printed(runs[index], "exited normally");
        assert_reported(runs[index], "double-release");
    }
}

enum step {
    FIRST_RUN,
    CHOOSE,
    SET_ASIDE,
    GATE,
    SHOW,
    BASELINE,
    DIFF,
    STEP_COUNT
};

static const char *steps[STEP_COUNT];

/* In one shell with the step that exports the options. */
static struct run *follow(enum step step)
{
    int exported = step > CHOOSE ? (int)strcspn(steps[CHOOSE], "\n") : 0;
    return shell(text_format("%.*s\n%s", exported, steps[CHOOSE], steps[step]), NULL);
}

static void expect_gates(const char *change, int status)
{
    build(change);
    assert_status(follow(GATE), status);
    assert_status(follow(DIFF), status);
}

Test(recipe, a_ci_gate_passes_old_leaks_and_catches_new_ones)
{
    const char *page = file_text(DOCS "/ci.md");
    for (enum step step = FIRST_RUN; step < STEP_COUNT; step++)
        cr_assert_not_null(steps[step] = next_block(&page, "sh"));
    cr_assert_null(next_block(&page, "sh"));

    build("");
    struct run *run = follow(FIRST_RUN);
    assert_status(run, 23);
    assert_reported(run, "3 lost and 2 still reachable");
    assert_status(follow(CHOOSE), 23);
    assert_status(follow(SET_ASIDE), 0);
    assert_status(follow(BASELINE), 0);
    expect_gates("", 0);
    expect_gates("-DEDITED -O2", 0);
    expect_gates("-DROUNDS=4", 23);
    expect_gates("-DEDITED -DLEAKS", 23);

    assert_status(follow(GATE), 23);
    run = follow(SHOW);
    assert_status(run, 0);
    assert_printed(run, "::error ");
    cr_expect(strstr(file_text(scratch_path("cltrack.xml")), "<failure"));
    cr_expect(strstr(file_text(scratch_path("cltrack.sarif")), "app.c"));
}
