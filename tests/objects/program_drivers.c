/* Saved programs, the cache, destructors and builds that do not block, on real drivers. */
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/objects/each_driver.h"
#include "tests/objects/program_fixture.h"

#define ANSWER_SOURCE "kernel void answer(global int *x) { *x = ANSWER; }"

static cl_int answer_of(clt_program program)
{
    cl_int answer = 0;
    clt_kernel kernel = clt_kernel_create(program, "answer");
    clt_buffer buffer = clt_buffer_create(context, 0, sizeof answer, &answer);
    clt_kernel_args(kernel, buffer);
    clt_queue_run(queue, kernel, CLT_RANGE(1), NULL);
    assert_ok(clt_queue_read(queue, buffer, NULL));
    return answer;
}

static void a_bare_binary_loads_but_no_cut_or_other_file(enum driver driver)
{
    open_on(driver);
    clt_program program = clt_program_build(context, ANSWER_SOURCE, "-DANSWER=1");
    const clt_binary *binary = kept(clt_program_binaries(program, NULL));
    const char *path = write_blob(scratch_path("program"), binary->bytes, binary->size);
    cr_assert_eq(answer_of(clt_program_load(context, device, path, NULL)), 1);
    assert_ok(clt_program_save(program, device, path));
    cr_assert_eq(truncate(path, 300), 0);
    assert_fails(clt_status(clt_program_load(context, device, path, NULL)), CL_INVALID_BINARY,
                 "clt_program_load", "is cut short");
    path = scratch_file("notes.txt", "This is some other file.");
    assert_fails(clt_status(clt_program_load(context, device, path, NULL)), CL_INVALID_BINARY,
                 "clCreateProgramWithBinary", "notes.txt' is neither a saved program nor a binary");
    close_all();
}
TEST_ON_POCL_AND_RUSTICL(a_bare_binary_loads_but_no_cut_or_other_file)

static void a_cached_program_follows_its_header(enum driver driver)
{
    const char *source = "#include \"answer.h\"\n" ANSWER_SOURCE;
    open_on(driver);
    use_cache(0);
    const char *options = text_format("-I %s", scratch_path("include"));
    cr_assert_eq(mkdir("include", S_IRWXU), 0);
    for (int answer = 1; answer <= 2; answer++) {
        scratch_file("include/answer.h", text_format("#define ANSWER %d\n", answer));
        assert_build(source, options, "stored");
        cr_assert_eq(answer_of(assert_build(source, options, "loaded")), answer);
    }
    close_all();
}
TEST_ON_EACH_DRIVER(a_cached_program_follows_its_header)

static void binaries_keep_their_parameters(enum driver driver)
{
    const char *source = "kernel void set(global float *x, float value) { *x = value; }";
    const char *path = scratch_path("program");
    open_on(driver);
    use_cache(0);
    assert_build(source, NULL, "stored");
    clt_program cached = assert_build(source, NULL, "loaded");
    assert_ok(clt_program_save(cached, device, path));
    float value = 0;
    clt_buffer buffer = clt_buffer_create(context, 0, sizeof value, &value);
    clt_kernel kernel = clt_kernel_create(clt_program_load(context, device, path, NULL), "set");
    clt_queue_launch(queue, kernel, CLT_RANGE(1), buffer, 3);
    assert_ok(clt_queue_read(queue, buffer, NULL));
    cr_assert_eq(value, 3);
    close_all();
}
TEST_ON(rusticl, DRIVER_RUSTICL, binaries_keep_their_parameters)
TEST_ON(clover, DRIVER_CLOVER, binaries_keep_their_parameters)

Test(pocl, sub_devices_use_the_cache)
{
    open_on(DRIVER_POCL);
    assert_ok(clt_release(context));
    size_t count;
    clt_device *parts = kept(clt_device_split(device, 1, &count));
    context = clt_context_create(parts, count);
    queue = clt_queue_create(context, parts[count - 1], 0);
    use_cache(0);
    assert_build(ANSWER_SOURCE, "-DANSWER=1", "stored");
    cr_assert_eq(answer_of(assert_build(ANSWER_SOURCE, "-DANSWER=1", "loaded")), 1);
    assert_ok(clt_release(context));
    assert_ok(clt_release_children(device));
    close_all();
}

static void count_end(clt_object object, void *count)
{
    (void)object;
    ++*(int *)count;
}

static void destructors_call_back(enum driver driver)
{
    open_on(driver);
    int count = 0;
    assert_ok(clt_on_destroy(new_buffer(4), count_end, &count));
    assert_ok(clt_on_destroy(context, count_end, &count));
    close_all();
    cr_assert_eq(count, 2);
}
TEST_ON_POCL_AND_RUSTICL(destructors_call_back)

static void builds_run_in_the_background(enum driver driver)
{
    open_on(driver);
    clt_program bad = clt_program_build_async(context, "nonsense here;", NULL, NULL, NULL);
    clt_program good = clt_program_build_async(context, ANSWER_SOURCE, "-DANSWER=1", NULL, NULL);
    assert_fails(clt_program_wait(bad), CL_BUILD_PROGRAM_FAILURE, "clBuildProgram", "nonsense");
    assert_ok(clt_program_wait(good));
    cr_assert_eq(answer_of(good), 1);
    close_all();
}
TEST_ON_POCL_AND_RUSTICL(builds_run_in_the_background)

static void leave_mark(clt_program program, cl_int status, void *path)
{
    (void)program;
    if (status == CL_SUCCESS)
        mkdir(path, S_IRWXU);
}

static void exit_waits_for_a_build(enum driver driver)
{
    driver_select(driver);
    char *mark = scratch_path("built");
    pid_t child = fork();
    if (child == 0) {
        open_on(driver);
        clt_program_build_async(context, ANSWER_SOURCE, "-DANSWER=1", leave_mark, mark);
        exit(0);
    }
    int status;
    cr_assert(waitpid(child, &status, 0) == child && status == 0, "status %#x", status);
    cr_assert(file_exists(mark));
}
TEST_ON_POCL_AND_RUSTICL(exit_waits_for_a_build)
