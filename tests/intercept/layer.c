/* The library as a layer of loaders that come, go and share a process. */
#include <string.h>

#include "core/ledger/layout.h"
#include "tests/intercept/fixture.h"

#define SYMBOL(library, name) ((clt_pointer_##name)dlsym(library, #name))

cl_int clGetLayerInfo(cl_uint name, size_t size, void *value, size_t *size_ret);
cl_int clInitLayer(cl_uint size, void *const *target, cl_uint *size_ret, void *const **table_ret);

static void configure_layer(void)
{
    configure(DRIVER_TEST, "");
    use_layer();
}

static void *open_closing_loader(const char *name)
{
    void *loader = dlopen(copy_file(program_path("libclosing_loader.so"), name), RTLD_NOW);
    cr_assert(loader, "%s", dlerror());
    return loader;
}

static cl_context new_context(void *loader)
{
    cl_context made =
        SYMBOL(loader, clCreateContextFromType)(NULL, CL_DEVICE_TYPE_ALL, NULL, NULL, NULL);
    cr_assert(made);
    return made;
}

Test(layer, says_its_version_and_name)
{
    cl_uint version = 0;
    char name[64];
    size_t size = 0;
    OK(clGetLayerInfo(0x4240, sizeof version, &version, NULL));
    cr_assert_eq(version, 100);
    OK(clGetLayerInfo(0x4241, sizeof name, name, &size));
    cr_assert_str_eq(name, text_format("cltrack %s", clt_version()));
    cr_assert_eq(size, strlen(name) + 1);
    cr_assert_eq(clGetLayerInfo(0x4241, 2, name, NULL), CL_INVALID_VALUE);
    cr_assert_eq(clGetLayerInfo(0, 0, NULL, &size), CL_INVALID_VALUE);
}

Test(layer, respects_the_size_of_the_table_and_its_empty_slots)
{
    void *target[200] = {abort, NULL, abort};
    void *const *table;
    cl_uint size;
    OK(clInitLayer(3, target, &size, &table));
    cr_assert_eq(size, 3);
    cr_assert(table[0] && table[0] != target[0] && !table[1] && table[2]);
    OK(clInitLayer(200, target, &size, &table));
    cr_assert_eq(size, CLT_DISPATCH_SIZE);
    cr_assert_eq(clInitLayer(3, NULL, &size, &table), CL_INVALID_VALUE);
}

Test(layer, follows_a_loader_that_is_closed_and_reopened)
{
    configure_layer();
    for (int round = 0; round < 5; round++) {
        void *loader = open_closing_loader(text_format("libOpenCL.so.%d", round));
        cl_context older = context;
        context = new_context(loader);
        cr_assert_eq(info_of(context).references, 1);
        if (older)
            OK(SYMBOL(loader, clReleaseContext)(older));
        cr_assert_eq(clt_usage_of(CLT_CONTEXT).live_count, 1);
        dlclose(loader);
    }
    cr_assert_eq(ledger_gaps(), 0);
}

Test(layer, serves_three_loaders_at_once_and_says_so_of_a_fourth)
{
    configure_layer();
    void *loaders[4];
    for (int i = 0; i < 4; i++) {
        loaders[i] = open_closing_loader(text_format("libOpenCL.so.%d", i));
        context = new_context(loaders[i]);
        cr_assert_eq(info_of(context).state, i < 3 ? CLT_STATE_HELD : CLT_STATE_UNKNOWN);
        cr_assert_eq(ledger_gaps(), i < 3 ? 0 : CLT_GAP_UNWRAPPED);
    }
    OK(SYMBOL(loaders[2], clReleaseContext)(new_context(loaders[0])));
    cr_assert_eq(clt_usage_of(CLT_CONTEXT).live_count, 3);
}

Test(layer, that_is_shut_down_notes_the_gap)
{
    configure_layer();
    void *loader = open_closing_loader("libOpenCL.so.1");
    context = new_context(loader);
    ((void (*)(void))dlsym(loader, "shut_down"))();
    cr_assert_eq(ledger_gaps(), CLT_GAP_LOADER_CLOSED);
}

Test(layer, that_is_shut_down_leaves_late_releases_to_the_exports)
{
    configure_layer();
    void *loader = open_closing_loader("libOpenCL.so.1");
    context = new_context(RTLD_DEFAULT);
    ((void (*)(void))dlsym(loader, "shut_down"))();
    cr_assert_eq(clReleaseContext(context), CL_INVALID_OPERATION);
    cr_assert_eq(info_of(context).state, CLT_STATE_DEAD);
    cr_assert_eq(ledger_gaps(), 0);
}

Test(layer, and_the_exports_count_a_call_once)
{
    use_layer();
    start(DRIVER_TEST, "");
    void *loader = dlopen("libOpenCL.so.1", RTLD_NOW);
    OK(clRetainContext(context));
    OK(SYMBOL(loader, clRetainContext)(context));
    cr_assert_eq(info_of(context).references, 3);
}

Test(layer, list_is_whole_again_after_the_loader_cut_it)
{
    const char *list = text_format("/no/first.so:%s:/no/last.so", library_path());
    setenv("OPENCL_LAYERS", list, 1);
    start(DRIVER_TEST, "");
    cr_assert_str_eq(getenv("OPENCL_LAYERS"), list);
}
