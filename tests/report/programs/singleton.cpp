/* Leaks what a library makes once. With an argument, it leaks in a call_once of its own instead. */
#include <CL/opencl.hpp>
#include <mutex>

int main(int count, char **)
{
    if (count == 1)
        // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the leak under test
        return !(new cl::Context(cl::Context::getDefault()))->get();
    static cl::Context context(CL_DEVICE_TYPE_ALL);
    static std::once_flag flag;
    std::call_once(flag, [] { clCreateBuffer(context(), 0, 256 << 20, nullptr, nullptr); });
}
