/* Leaks four buffers from one line, which a vector reaches by two ways. One is also retained. */
#include <CL/opencl.hpp>

static void fill(std::vector<cl::Buffer> *tiles, const cl::Context &context)
{
    for (int count = 0; count < 4; count++)
        tiles->emplace_back(context, CL_MEM_READ_WRITE, 64); // the leak
}

int main()
{
    auto *tiles = new std::vector<cl::Buffer>;
    fill(tiles, cl::Context(CL_DEVICE_TYPE_ALL));
    return clRetainMemObject(tiles->front()());
}
