/* Builds that do not block. */
#include <semaphore.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/objects/fixture.h"

static sem_t is_building, may_build, has_called;

static struct {
    int calls;
    cl_int status;
    char *message;
    bool has_kernel;
} told;

static void wait_for_leave(const char *function, void *user)
{
    (void)user;
    if (strcmp(function, "clBuildProgram") == 0) {
        sem_post(&is_building);
        sem_wait(&may_build);
    }
}

/* Until a post to `may_build`, a build stays inside the driver. */
static void open_with_slow_builds(void)
{
    open_on_test_driver();
    test_driver()->on_call(wait_for_leave, NULL);
}

static void make_semaphores(void)
{
    sem_init(&is_building, 0, 0);
    sem_init(&may_build, 0, 0);
    sem_init(&has_called, 0, 0);
}

/* After a failed assertion, exit would wait for the build for ever. */
static void let_build_end(void)
{
    sem_post(&may_build);
}

TestSuite(async_builds, .init = make_semaphores, .fini = let_build_end);

#define ASYNC_TEST(name) TEST_BETWEEN(open_with_slow_builds, async_builds, name)

static void note_end(clt_program program, cl_int status, void *user)
{
    told.calls += user == &told;
    told.status = status;
    told.message = strdup(clt_last_error()->message);
    if (clt_program_wait(program) == CL_SUCCESS) {
        CLT_SCOPED clt_kernel kernel = clt_kernel_create(program, "scale");
        told.has_kernel = kernel.id;
    }
    sem_post(&has_called);
}

ASYNC_TEST(the_call_returns_before_the_driver_does_and_keeps_its_own_texts)
{
    char source[] = SCALE_SOURCE, options[] = "-DA";
    clt_program program = clt_program_build_async(context, source, options, note_end, &told);
    source[0] = options[0] = '\0';
    assert_ok(clt_status(program));
    cr_assert_eq(told.calls, 0);
    sem_post(&may_build);
    assert_ok(clt_program_wait(program));
    cr_assert(told.calls == 1 && told.status == CL_SUCCESS && told.has_kernel);
    cr_assert(clt_info_equals(clt_program_on(program, device), CL_PROGRAM_BUILD_OPTIONS,
                              "-cl-kernel-arg-info -DA"));
    cr_assert_eq(test_driver()->references(program.id), 1);
}

OBJECT_TEST(async_builds, a_failure_is_that_of_a_blocking_build)
{
    const char *path = scratch_file("bad.cl", "#error no");
    clt_program_build_files(context, &path, 1, "-DX");
    const char *message = text_format("%s", clt_last_error()->message);
    clt_program program = clt_program_build_files_async(context, &path, 1, "-DX", note_end, &told);
    cr_assert_str_eq(kept(clt_program_log(program, device)), "#error no");
    assert_fails(clt_program_wait(program), CL_BUILD_PROGRAM_FAILURE, "clBuildProgram", message);
    cr_assert(told.calls == 1 && told.status == CL_BUILD_PROGRAM_FAILURE);
    cr_assert_str_eq(told.message, message);
    assert_fails(clt_status(program), CL_BUILD_PROGRAM_FAILURE, "clBuildProgram", message);
    assert_fails(clt_status(clt_kernel_create(program, "scale")), CL_BUILD_PROGRAM_FAILURE,
                 "clBuildProgram", message);
    assert_fails(clt_program_save(program, device, scratch_path("saved")), CL_BUILD_PROGRAM_FAILURE,
                 "clBuildProgram", message);
}

OBJECT_TEST(async_builds, one_that_cannot_start_does_not_call_back)
{
    assert_fails(clt_program_wait(clt_program_build_async(context, NULL, NULL, note_end, &told)),
                 CL_INVALID_VALUE, "clCreateProgramWithSource", "the source is NULL");
    const char *functions[] = {"clCreateProgramWithSource", "clRetainProgram"};
    for (size_t i = 0; i < 2; i++) {
        test_driver()->fail(functions[i], 1, CL_OUT_OF_RESOURCES);
        clt_program program = clt_program_build_async(context, SCALE_SOURCE, NULL, note_end, &told);
        assert_fails(clt_program_wait(program), CL_OUT_OF_RESOURCES, functions[i], "");
    }
    cr_assert(told.calls == 0 && test_driver()->live(CLT_PROGRAM) == 0);
}

static void wait_until_none_is_held(void)
{
    while (clt_each_held_since(CLT_MARK_START, NULL, NULL) || test_driver()->live_total())
        usleep(1000);
}

ASYNC_TEST(the_program_may_be_released_meanwhile)
{
    assert_ok(clt_release(clt_program_build_async(context, SCALE_SOURCE, NULL, note_end, &told)));
    sem_post(&may_build);
    sem_wait(&has_called);
    cr_assert(told.status == CL_SUCCESS && told.has_kernel);
    assert_ok(clt_release(context));
    wait_until_none_is_held();
}

ASYNC_TEST(the_context_and_its_device_may_be_released_meanwhile)
{
    assert_ok(clt_release(context));
    context = clt_context_create(kept(clt_device_split(device, 2, NULL)), 1);
    clt_program_build_async(context, "#error no", NULL, note_end, &told);
    assert_ok(clt_release(context));
    assert_ok(clt_release_children(device));
    sem_post(&may_build);
    sem_wait(&has_called);
    cr_assert(strstr(told.message, "log for Test GPU:\n#error no"), "%s", told.message);
    expect_failures(1);
    wait_until_none_is_held();
}

ASYNC_TEST(a_forked_child_does_not_wait_for_its_parents_build)
{
    clt_program program = clt_program_build_async(context, SCALE_SOURCE, NULL, NULL, NULL);
    /* Until then the thread may be in malloc, whose locks AddressSanitizer leaves held in a child.
     */
    sem_wait(&is_building);
    pid_t child = fork();
    if (child == 0) {
        alarm(20);
        exit(0);
    }
    int status;
    cr_assert(waitpid(child, &status, 0) == child && WIFEXITED(status));
    sem_post(&may_build);
    assert_ok(clt_program_wait(program));
}

Test(early_versions, a_build_of_opencl_1_0_is_over_when_the_call_returns)
{
    setenv("TEST_DRIVER_VERSION", "1.0", 1);
    open_on_test_driver();
    clt_program_build_async(context, SCALE_SOURCE, NULL, note_end, &told);
    cr_assert(told.calls == 1 && told.has_kernel);
    close_on_test_driver();
}
