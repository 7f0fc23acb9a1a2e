/* A C++ library whose frames have known names and lines. */
#include "tests/report/programs/inner.h"

namespace tiles
{
template <typename Line> struct maker {
    static __attribute__((noinline)) uintptr_t outer(Line *lines)
    {
        lines[1] = __LINE__ + 1;
        return inner(&lines[0]);
    }
};
} // namespace tiles

extern "C" uintptr_t probe(int *lines)
{
    return tiles::maker<int>::outer(lines);
}
