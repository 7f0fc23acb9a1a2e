/* Fails each driver call of the examples in turn, and each of cltrack's allocations. */
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/objects/fixture.h"

int vector_add_main(void);
int image_filter_main(void);
int tiled_pipeline_main(void);
int tour_main(void);

/* What a forked child tells of one run. */
struct outcome {
    unsigned long nth;   /* the driver call to fail, or 0 */
    unsigned long calls; /* that reached the driver */
    char failed[64];     /* the name of the nth */
    char reported[64];   /* the call of the last error */
    cl_int code;
    bool is_silent;
    unsigned long left;   /* objects in the driver */
    unsigned long misuse; /* findings, and dead handles that reached the driver */
};

static struct outcome *outcome;

static void count_call(const char *function, void *user)
{
    (void)user;
    if (++outcome->calls == outcome->nth)
        snprintf(outcome->failed, sizeof outcome->failed, "%s", function);
}

static void count_finding(const clt_finding_event *event, void *user)
{
    (void)user;
    outcome->misuse += event->is_error;
}

static _Noreturn void run_in_child(int (*example)(void), const char *options)
{
    if (!freopen("/dev/null", "w", stdout))
        _exit(1);
    setenv("CLTRACK_OPTIONS", options, 1);
    /* The loader's own questions to the driver come first, and are not the example's. */
    clGetPlatformIDs(0, NULL, &(cl_uint){0});
    clt_on_finding(count_finding, NULL, NULL);
    test_driver()->on_call(count_call, NULL);
    if (outcome->nth)
        test_driver()->fail(NULL, outcome->nth, CL_OUT_OF_RESOURCES);
    example();
    outcome->code = clt_last_error()->code;
    snprintf(outcome->reported, sizeof outcome->reported, "%s", clt_last_error()->call);
    outcome->left = test_driver()->live_total();
    outcome->misuse += test_driver()->stale_calls();
    _exit(0);
}

static struct outcome run_once(int (*example)(void), unsigned long nth, const char *options)
{
    if (!outcome) {
        driver_select(DRIVER_TEST);
        outcome =
            mmap(NULL, sizeof *outcome, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    }
    *outcome = (struct outcome){.nth = nth};
    pid_t child = fork();
    if (child == 0)
        run_in_child(example, options);
    int status;
    cr_assert(waitpid(child, &status, 0) == child && status == 0, "call %lu (%s), '%s': status %#x",
              nth, outcome->failed, options, status);
    /* A call that returns nothing cannot tell anyone of its failure. */
    outcome->is_silent = strcmp(outcome->failed, "clSVMFree") == 0;
    cr_assert((!outcome->left || outcome->is_silent) && !outcome->misuse,
              "call %lu (%s), '%s': %lu left, %lu misuses", nth, outcome->failed, options,
              outcome->left, outcome->misuse);
    return *outcome;
}

/*
 * The tracker has queries of its own, whose failure is rightly not the example's. The `fail` option
 * counts only the example's calls, so it proves that the unreported ones were all the tracker's.
 */
static void fail_each_call(int (*example)(void))
{
    static const char *const queries[] = {"clGetPlatformInfo", "clGetDeviceInfo", "clGetImageInfo"};
    struct outcome plain = run_once(example, 0, "");
    cr_assert(plain.code == CL_SUCCESS && plain.calls > 40, "%s", plain.reported);
    unsigned long reported[3] = {0};
    for (unsigned long nth = 1; nth <= plain.calls; nth++) {
        struct outcome got = run_once(example, nth, "");
        bool is_query =
            strncmp(got.failed, "clGet", strlen("clGet")) == 0 && strstr(got.failed, "Info");
        if ((is_query || got.is_silent) && got.code == CL_SUCCESS)
            continue;
        /* clSVMAlloc gives no code of its own. */
        bool has_code = got.code == CL_OUT_OF_RESOURCES || strcmp(got.failed, "clSVMAlloc") == 0;
        cr_assert(has_code && strcmp(got.reported, got.failed) == 0,
                  "call %lu, %s, was reported as '%s'", nth, got.failed, got.reported);
        for (int i = 0; i < 3; i++)
            reported[i] += strcmp(got.failed, queries[i]) == 0;
    }
    for (int i = 0; i < 3; i++) {
        const char *one_more = text_format("fail=%s@%lu", queries[i], reported[i] + 1);
        cr_assert_eq(run_once(example, 0, one_more).code, CL_SUCCESS, "%s went unreported",
                     queries[i]);
    }
}

Test(faults, vector_add_reports_each_failed_call_and_leaks_nothing)
{
    fail_each_call(vector_add_main);
}

Test(faults, image_filter_reports_each_failed_call_and_leaks_nothing)
{
    fail_each_call(image_filter_main);
}

Test(faults, tiled_pipeline_reports_each_failed_call_and_leaks_nothing)
{
    fail_each_call(tiled_pipeline_main);
}

Test(faults, the_rest_of_the_api_reports_each_failed_call_and_leaks_nothing)
{
    fail_each_call(tour_main);
}

/* It goes on until the failure has long stopped mattering, which is past the last allocation. */
static void fail_each_allocation(int (*example)(void))
{
    unsigned reported = 0;
    for (unsigned nth = 1, last = 0; nth <= last + 50; nth++) {
        struct outcome got = run_once(example, 0, text_format("fail-alloc=%u", nth));
        if (got.code == CL_SUCCESS)
            continue;
        cr_assert_eq(got.code, CL_OUT_OF_HOST_MEMORY, "allocation %u: %s from %s", nth,
                     clt_error_name(got.code), got.reported);
        reported++;
        last = nth;
    }
    cr_assert_gt(reported, 20);
}

Test(faults, the_pipeline_survives_or_reports_running_out_of_memory)
{
    fail_each_allocation(tiled_pipeline_main);
}

Test(faults, the_rest_of_the_api_survives_or_reports_running_out_of_memory)
{
    fail_each_allocation(tour_main);
}
