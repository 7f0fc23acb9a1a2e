// Runs the tests that its argument names. -DMOVED changes every line and offset.
#include <CL/cl.h>

#ifdef MOVED
#line 100
int padding(int number)
{
    return number * number + 3;
}
#endif

namespace app
{
static cl_context context;

static cl_mem shared_buffer()
{
    static cl_mem buffer = clCreateBuffer(context, 0, 64, nullptr, nullptr);
    return buffer;
}

static void test_a()
{
    shared_buffer();
}

static void test_b()
{
    shared_buffer();
    auto leak = [](size_t size) { clCreateBuffer(context, 0, size, nullptr, nullptr); };
    leak(1024);
}

static void test_c()
{
    clCreateBuffer(context, 0, 1 << 20, nullptr, nullptr);
}
} // namespace app

int main(int, char **arguments)
{
    app::context = clCreateContextFromType(nullptr, CL_DEVICE_TYPE_ALL, nullptr, nullptr, nullptr);
    for (const char *test = arguments[1]; *test; test++) {
        if (*test == 'a')
            app::test_a();
        else if (*test == 'b')
            app::test_b();
        else
            app::test_c();
    }
    clReleaseContext(app::context);
}
