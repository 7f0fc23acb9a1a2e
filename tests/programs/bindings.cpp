/* A correct program on the Khronos C++ bindings, but for one leak from inlined C++ code. */
#define CL_HPP_TARGET_OPENCL_VERSION 300
#define CL_HPP_MINIMUM_OPENCL_VERSION 110
#include <CL/opencl.hpp>

#include "tests/programs/program.h"

namespace volume
{

template <typename Element> struct Tile {
    __attribute__((always_inline)) static cl_mem make(cl_context context)
    {
        MARK("inlined");
        return clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(Element), nullptr, nullptr);
    }
};

__attribute__((noinline)) void load(cl_context context)
{
    MARK("caller");
    CHECK(Tile<double>::make(context) != nullptr);
}

} // namespace volume

int main()
{
    /* The bindings keep these defaults in statics, and release them after main. */
    cl::Buffer buffer(CL_MEM_READ_WRITE, 64);
    cl::Event event;
    int value = 0;
    OK(cl::enqueueWriteBuffer(buffer, CL_TRUE, 0, sizeof value, &value, nullptr, &event));
    cl::Context context = buffer.getInfo<CL_MEM_CONTEXT>();
    MARK("outer");
    volume::load(context());
    return 0;
}
