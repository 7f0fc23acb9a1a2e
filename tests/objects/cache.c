/* The program cache: its key, its bounds, and folders that are shared, damaged or unusable. */
#include <glob.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/objects/program_fixture.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static void open_with_cache(void)
{
    open_on_test_driver();
    use_cache(0);
}

#define CACHE_TEST(name) TEST_BETWEEN(open_with_cache, cache, name)

static void assert_new(int line, const char *source, const char *options)
{
    assert_build_at(line, source, options, "stored");
    assert_build_at(line, source, options, "loaded");
}

/* Asserts that there is no entry for a build yet, and that it then gets one. */
#define assert_new(...) assert_new(__LINE__, __VA_ARGS__)

struct listing {
    size_t count;
    size_t bytes;
    const char *paths[2];
};

static struct listing list(const char *folder)
{
    struct listing listing = {0};
    glob_t found;
    glob(text_format("%s/*", folder), 0, NULL, &found);
    for (; listing.count < found.gl_pathc; listing.count++) {
        const char *path = text_format("%s", found.gl_pathv[listing.count]);
        listing.bytes += read_blob(path).size;
        if (listing.count < COUNT_OF(listing.paths))
            listing.paths[listing.count] = path;
    }
    globfree(&found);
    return listing;
}

static void reopen(const clt_device *devices, size_t count, size_t max_bytes)
{
    assert_ok(clt_release(context));
    context = clt_context_create(devices, count);
    use_cache(max_bytes);
}

OBJECT_TEST(cache, is_off_until_asked_for)
{
    setenv("XDG_CACHE_HOME", scratch_path("xdg"), 1);
    assert_build(SCALE_SOURCE, NULL, "");
    cr_assert_not(file_exists(scratch_path("xdg")));
    assert_ok(clt_context_cache_programs(context, NULL));
    assert_new(SCALE_SOURCE, NULL);
    cr_assert_eq(list(scratch_path("xdg/cltrack/programs")).count, 1);
}

OBJECT_TEST(cache, is_in_the_home_folder_without_xdg)
{
    setenv("XDG_CACHE_HOME", "relative", 1);
    setenv("HOME", scratch_path("home"), 1);
    assert_ok(clt_context_cache_programs(context, NULL));
    assert_new(SCALE_SOURCE, NULL);
    cr_assert_eq(list(scratch_path("home/.cache/cltrack/programs")).count, 1);
}

CACHE_TEST(a_context_keeps_its_cache)
{
    const char *call = "clt_context_cache_programs";
    use_cache(0);
    assert_fails(clt_context_cache_programs(context, CLT_WITH(clt_cache_options, .folder = "b")),
                 CL_INVALID_OPERATION, call, "already has a cache");
    assert_fails(clt_context_cache_programs(context, CLT_WITH(clt_cache_options, .folder = "")),
                 CL_INVALID_VALUE, call, "empty");
    cr_assert(mkdir("elsewhere", S_IRWXU) == 0 && chdir("elsewhere") == 0);
    assert_new(SCALE_SOURCE, NULL);
    cr_assert_eq(list(scratch_path("cache")).count, 1);
}

CACHE_TEST(a_second_build_compiles_no_source)
{
    const char *path = scratch_file("scale.cl", SCALE_SOURCE);
    for (int i = 0; i < 2; i++) {
        assert_ok(
            clt_program_wait(clt_program_build_async(context, SCALE_SOURCE, "-DA", NULL, NULL)));
        clt_program program = clt_program_build_files(context, &path, 1, NULL);
        assert_ok(clt_status(clt_kernel_create(program, "scale")));
    }
    cr_assert_eq(test_driver()->calls("clCreateProgramWithSource"), 2);
    cr_assert_eq(test_driver()->calls("clCreateProgramWithBinary"), 2);
}

CACHE_TEST(a_failed_build_is_not_kept)
{
    assert_fails(clt_status(clt_program_build(context, "#error", NULL)), CL_BUILD_PROGRAM_FAILURE,
                 "clBuildProgram", "log for Test GPU");
    cr_assert_eq(list("cache").count, 0);
}

CACHE_TEST(the_key_has_the_source_options_environment_and_devices)
{
    assert_new(SCALE_SOURCE, NULL);
    assert_new(SCALE_SOURCE " ", NULL);
    assert_new(SCALE_SOURCE, "-DA=1");
    assert_new(SCALE_SOURCE, "-D A=\"1 2\" -cl-mad-enable -Werror");
    setenv("POCL_EXTRA_BUILD_FLAGS", "-DA=1", 1);
    assert_new(SCALE_SOURCE, NULL);
    clt_device both[] = {clt_device_best(CLT_WITH(clt_device_filter, .type = CL_DEVICE_TYPE_CPU)),
                         device};
    reopen(both, 1, 0);
    assert_new(SCALE_SOURCE, NULL);
    reopen(both, 2, 0);
    assert_new(SCALE_SOURCE, NULL);
    reopen(&device, 1, 0);
    assert_build(SCALE_SOURCE, NULL, "loaded");
}

Test(cache, the_key_has_the_driver)
{
    scratch_path("");
    pid_t child = fork();
    if (child == 0) {
        setenv("TEST_DRIVER_VERSION", "2.0", 1);
        open_with_cache();
        _exit(!clt_program_build(context, SCALE_SOURCE, NULL).id);
    }
    int status;
    cr_assert(waitpid(child, &status, 0) == child && status == 0);
    open_with_cache();
    assert_new(SCALE_SOURCE, NULL);
    cr_assert_eq(list("cache").count, 2);
    close_on_test_driver();
}

CACHE_TEST(a_released_sub_device_only_rules_out_the_cache)
{
    clt_device *parts = kept(clt_device_split(device, 2, NULL));
    reopen(parts, 1, 0);
    assert_new(SCALE_SOURCE, NULL);
    assert_ok(clt_release_children(device));
    assert_build(SCALE_SOURCE, NULL, "uncached");
}

CACHE_TEST(the_key_has_nested_headers_and_those_that_shadow_them)
{
    const char *source = "#include <sub/outer.h>", *options = "-Ifirst -I \"sec ond\"";
    cr_assert(!mkdir("first", S_IRWXU) && !mkdir("sec ond", S_IRWXU) &&
              !mkdir("sec ond/sub", S_IRWXU));
    scratch_file("sec ond/sub/outer.h", "#include \"inner.h\"\n#include \"../sub/outer.h\"");
    scratch_file("sec ond/inner.h", "1");
    assert_new(source, options);
    const char *changed[] = {"sec ond/inner.h", "first/inner.h", "sec ond/sub/inner.h", "inner.h"};
    for (size_t i = 0; i < COUNT_OF(changed); i++) {
        scratch_file(changed[i], "2");
        assert_new(source, options);
    }
    scratch_file("first/unrelated.h", "");
    assert_build(source, options, "loaded");
    expect_findings(1, CLT_FINDING_REPEATED_BUILD);
}

CACHE_TEST(a_folder_from_the_environment_is_searched)
{
    cr_assert_eq(mkdir("extra", S_IRWXU), 0);
    scratch_file("a.h", "");
    setenv("POCL_EXTRA_BUILD_FLAGS", "-Iextra", 1);
    assert_new("#include \"a.h\"", NULL);
    scratch_file("extra/a.h", "");
    assert_new("#include \"a.h\"", NULL);
}

CACHE_TEST(every_spelling_of_an_include_is_followed)
{
    const char *sources[] = {
        " \t# include\"a.h\"",
        "x\r#include <a.h>",
        "#inc\\\nlude \\ \r\n\"a.h\"",
        "/* a\nb */ # /* c\n*/ include /**/ \"a.h\"",
        "%:include \"a.h\"",
        "\xef\xbb\xbf#import \"a.h\"",
        "#include_next <a.h>",
        "char *s = \"/*\";\n#include \"a.h\"\n/**/",
        "// #include NOT_ONE\n#define S(include) #include\n#include \"a.h\"",
        text_format("#include <%s>", scratch_path("a.h")),
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        scratch_file("a.h", "1");
        assert_new(sources[i], "-I.");
        scratch_file("a.h", "2");
        assert_new(sources[i], "-I.");
    }
}

CACHE_TEST(what_cannot_be_resolved_is_built_without_it)
{
    scratch_file("a.h", "");
    scratch_file("macro.h", "#include NAME");
    write_blob("nul.h", "\0#include NAME", 14);
    cr_assert(mkfifo("pipe.h", S_IRWXU) == 0 && symlink("loop.h", "loop.h") == 0);
    const char *sources[] = {
        "#include NAME",          "#include \"macro.h\"",    "#include \"missing.h\"",
        "#include <a.h>",         "#include \"nul.h\"",      "#include \"pipe.h\"",
        "#include \"loop.h\"",    "#include \"a.h",          "?\?=include \"a.h\"",
        "#if __has_include(<b>)", "char *built = __TIME__;",
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        assert_build(sources[i], NULL, "uncached");
    const char *options[] = {"-include a.h", "-isystem .", "@flags",  "-working-directory=a",
                             "-Wp,-Ia",      "-I",         "-I'a b'", "-DT=__DATE__"};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        assert_build(SCALE_SOURCE, options[i], "uncached");
    cr_assert_eq(list("cache").count, 0);
}

static void edit_header(const char *function, void *user)
{
    (void)user;
    if (strcmp(function, "clBuildProgram") == 0)
        scratch_file("a.h", "2");
}

CACHE_TEST(a_header_that_changes_during_the_build_leaves_no_entry)
{
    scratch_file("a.h", "1");
    test_driver()->on_call(edit_header, NULL);
    assert_build("#include \"a.h\"", NULL, "uncached");
}

CACHE_TEST(an_entry_of_another_key_under_the_same_name_is_not_used)
{
    const char *sources[] = {"kernel void a() {}", "kernel void b() {}"};
    assert_new(sources[0], NULL);
    assert_new(sources[1], NULL);
    struct listing entries = list("cache");
    struct blob first = read_blob(entries.paths[0]), second = read_blob(entries.paths[1]);
    write_blob(entries.paths[0], second.data, second.size);
    write_blob(entries.paths[1], first.data, first.size);
    assert_new(sources[0], NULL);
    assert_new(sources[1], NULL);
}

CACHE_TEST(a_damaged_entry_is_rebuilt)
{
    assert_new(SCALE_SOURCE, NULL);
    const char *path = list("cache").paths[0];
    struct blob entry = read_blob(path);
    write_blob(path, entry.data, entry.size - 1);
    assert_new(SCALE_SOURCE, NULL);
    entry.data[entry.size - 50] ^= 1;
    write_blob(path, entry.data, entry.size);
    assert_new(SCALE_SOURCE, NULL);
    write_blob(path, SCALE_SOURCE, strlen(SCALE_SOURCE));
    assert_new(SCALE_SOURCE, NULL);
    cr_assert(unlink(path) == 0 && mkfifo(path, S_IRWXU) == 0);
    assert_new(SCALE_SOURCE, NULL);
    cr_assert_eq(clt_last_error()->code, CL_SUCCESS);
    expect_findings(1, CLT_FINDING_REPEATED_BUILD);
}

CACHE_TEST(an_entry_that_the_driver_refuses_is_rebuilt_and_the_last_error_stays)
{
    assert_new(SCALE_SOURCE, NULL);
    test_driver()->fail("clCreateProgramWithBinary", 1, CL_INVALID_BINARY);
    assert_build(SCALE_SOURCE, NULL, "stored");
    cr_assert_eq(clt_last_error()->code, CL_SUCCESS);
    clt_program_build(context, NULL, NULL);
    test_driver()->fail("clBuildProgram", 1, CL_BUILD_PROGRAM_FAILURE);
    assert_build(SCALE_SOURCE, NULL, "stored");
    assert_error(CL_INVALID_VALUE, "clCreateProgramWithSource", "the source is NULL");
}

CACHE_TEST(a_program_that_cannot_be_stored_whole_is_not_stored)
{
    const char *functions[] = {"clCreateKernelsInProgram", "clGetProgramInfo"};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        test_driver()->fail(functions[i], 0, CL_OUT_OF_RESOURCES);
        assert_build(SCALE_SOURCE, NULL, "uncached");
    }
    cr_assert_eq(clt_last_error()->code, CL_SUCCESS);
    expect_failures(1);
}

CACHE_TEST(an_unusable_folder_fails_no_build)
{
    scratch_file("cache", "a file");
    assert_build(SCALE_SOURCE, NULL, "uncached");
    cr_assert_eq(unlink("cache"), 0);

    struct rlimit limit;
    cr_assert_eq(getrlimit(RLIMIT_FSIZE, &limit), 0);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, limit.rlim_max}), 0);
    assert_build(SCALE_SOURCE, NULL, "uncached");
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &limit), 0);
    cr_assert_eq(clt_last_error()->code, CL_SUCCESS);
    assert_new(SCALE_SOURCE, NULL);
}

CACHE_TEST(the_least_recently_used_go_first_and_other_files_stay)
{
    assert_new(SCALE_SOURCE, "-DA");
    size_t entry_size = list("cache").bytes;
    const char *draft = scratch_file("cache/0123456789abcdef.cltrack-program.1.1.tmp", "left");
    const char *other = scratch_file("cache/0123456789abcdef.txt", "");
    reopen(&device, 1, 2 * entry_size);
    assert_build(SCALE_SOURCE, "-DA", "loaded");
    assert_new(SCALE_SOURCE, "-DB");
    assert_build(SCALE_SOURCE, "-DA", "loaded");
    assert_new(SCALE_SOURCE, "-DC");
    assert_build(SCALE_SOURCE, "-DA", "loaded");
    assert_new(SCALE_SOURCE, "-DB");
    assert_build(text_format("%*s", (int)entry_size, ""), NULL, "uncached");
    cr_assert(!file_exists(draft) && file_exists(other));
    cr_assert_eq(list("cache").bytes, 2 * entry_size);
}

#define SHARED_BYTES 4000
#define ROUNDS 100

/* Returns NULL if every program was the right one. */
static void *build_many(void *unused)
{
    (void)unused;
    for (int i = 0; i < ROUNDS; i++) {
        char source[32];
        snprintf(source, sizeof source, "kernel void k%d() {}", i * i % 17);
        CLT_SCOPED clt_program program = clt_program_build(context, source, NULL);
        if (!clt_info_equals(program, CL_PROGRAM_SOURCE, source))
            return &context;
    }
    return NULL;
}

static bool share_the_folder(void)
{
    open_on_test_driver();
    use_cache(SHARED_BYTES);
    pthread_t thread;
    void *theirs;
    clt_cache_counts counts;
    return pthread_create(&thread, NULL, build_many, NULL) == 0 && !build_many(NULL) &&
           pthread_join(thread, &theirs) == 0 && !theirs &&
           clt_context_cache_counts(context, &counts) == CL_SUCCESS && counts.loaded;
}

Test(cache, processes_and_threads_share_a_folder_that_is_too_small)
{
    const char *folder = scratch_path("cache");
    for (int i = 0; i < 3; i++) {
        if (fork() == 0)
            _exit(!share_the_folder());
    }
    for (int i = 0, status; i < 3; i++)
        cr_assert(wait(&status) > 0 && status == 0);
    struct listing left = list(folder);
    cr_assert(left.count > 0 && left.bytes <= SHARED_BYTES, "%zu bytes", left.bytes);
}
