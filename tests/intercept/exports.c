/* The library's own cl* symbols, and the search for the loader behind them. */
#include <pthread.h>
#include <string.h>

#include "core/ledger/layout.h"
#include "core/linker_cache.h"
#include "tests/intercept/fixture.h"
#include "tests/support/run.h"

/* Lines of the form "NAME@@VERSION". */
static char *symbols_of(const char *path)
{
    struct run *run = RUN(.program = "nm", .way = WAY_NONE,
                          .arguments = LIST("-D", "--defined-only", "--with-symbol-versions",
                                            "--format=just-symbols", path));
    assert_status(run, 0);
    return text_format("\n%s", run->out);
}

static const char *path_of(void *library, const char *symbol)
{
    Dl_info info;
    cr_assert(library && dladdr(dlsym(library, symbol), &info));
    return info.dli_fname;
}

Test(exports, are_only_ours_and_opencls_and_all_have_versions)
{
    char *symbols = symbols_of(library_path());
    cr_assert_eq(text_count(symbols, "@@OPENCL_"), 134);
    cr_assert(strstr(symbols, "\nclGetKernelSuggestedLocalWorkSize@@OPENCL_3.1\n"));
    cr_assert_eq(text_count(symbols, "Layer"), 4);
    for (char *name = strtok(symbols, "\n"); name; name = strtok(NULL, "\n")) {
        bool is_version = !strncmp(name, "OPENCL_", 7) || !strncmp(name, "CLTRACK_", 8);
        bool is_ours = !strncmp(name, "clt_", 4) || strstr(name, "Layer");
        cr_assert(is_version || strstr(name, is_ours ? "@@CLTRACK_" : "@@OPENCL_"), "%s", name);
    }
}

Test(exports, include_the_system_loaders_at_the_same_versions)
{
    char *ours = symbols_of(library_path());
    char *theirs = symbols_of(path_of(dlopen("libOpenCL.so.1", RTLD_NOW), "clFinish"));
    cr_assert_gt(text_count(theirs, "\ncl"), 100);
    for (char *name = strtok(theirs, "\n"); name; name = strtok(NULL, "\n"))
        cr_assert(strncmp(name, "cl", 2) != 0 || strstr(ours, text_format("\n%s\n", name)), "%s",
                  name);
}

Test(exports, fail_a_function_that_the_loader_lacks)
{
    configure(DRIVER_TEST, "");
    use_layer();
    cr_assert(dlopen(copy_file(program_path("libclosing_loader.so"), "libOpenCL.so.1"), RTLD_NOW));
    cl_int error = CL_SUCCESS;
    cr_assert_null(clCreateUserEvent(NULL, &error));
    cr_assert_eq(error, CL_INVALID_OPERATION);
    cr_assert_eq(clFinish(NULL), CL_INVALID_OPERATION);
}

Test(exports, note_that_there_is_no_driver)
{
    configure(DRIVER_NONE, "");
    use_layer();
    cr_assert_null(clCreateContextFromType(NULL, CL_DEVICE_TYPE_ALL, NULL, NULL, NULL));
    cr_assert_eq(ledger_gaps(), CLT_GAP_NO_DRIVER);
}

enum {
    THREADS = 8
};
static pthread_barrier_t barrier;

static void *make_first_call(void *unused)
{
    (void)unused;
    pthread_barrier_wait(&barrier);
    return clCreateContextFromType(NULL, CL_DEVICE_TYPE_ALL, NULL, NULL, NULL);
}

static void race_to_the_first_call(void)
{
    pthread_t threads[THREADS];
    pthread_barrier_init(&barrier, NULL, THREADS);
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, make_first_call, NULL);
    for (int i = 0; i < THREADS; i++) {
        void *made;
        pthread_join(threads[i], &made);
        OK(clRetainContext(made));
        cr_assert_eq(info_of(made).references, 2);
    }
    cr_assert_eq(ledger_gaps(), 0);
}

Test(exports, bind_when_threads_make_their_first_calls_together)
{
    configure(DRIVER_TEST, "");
    race_to_the_first_call();
}

Test(exports, yield_to_the_layer_when_threads_make_their_first_calls_together)
{
    configure(DRIVER_TEST, "");
    use_layer();
    race_to_the_first_call();
}

static void *open_library(const char *path)
{
    return dlopen(path, RTLD_NOW);
}

Test(linker_cache, gives_what_the_dynamic_linker_would)
{
    void *found = clt_linker_cache_search("libc.so.6", open_library);
    cr_assert_eq(found, dlopen("libc.so.6", RTLD_NOW));
    cr_assert_null(clt_linker_cache_search("libc.so", open_library));
}
