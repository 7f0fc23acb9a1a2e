/* The frames and names that survive a rebuild. */
#include "report/symbols/outline.h"
#include "report/symbols/function_name.h"
#include "tests/report/forge.h"

static const char *outline_words(const char *words)
{
    struct clt_outline outline;
    clt_outline_of(stack_of("clCreateBuffer", words), &outline);
    const char *names = "";
    for (size_t index = 0; index < outline.depth; index++)
        names = text_format("%s%s ", names, clt_outline_name(outline.frames[index]));
    return names;
}

Test(outline, has_the_users_frames_as_far_as_code_that_runs_once)
{
    cr_expect_str_eq(outline_words("make@/usr/lib/libx.so:16 f@a.c:1 main@a.c:9"), "f main ");
    cr_expect_str_eq(outline_words("init@a.c:1 pthread_once@/lib/libc.so.6:16 test@a.c:9"),
                     "init ");
    cr_expect_str_eq(outline_words("<module>@pool.py:1 test@test.py:9"), "<module> ");
    cr_expect_str_eq(
        outline_words("init@/usr/lib/libx.so:16 pthread_once@/lib/libc.so.6:16 test@a.c:9"),
        "init ");
}

Test(outline, names_a_function_alike_whether_or_not_it_is_inlined)
{
    static const char *const cases[][2] = {
        {"app::build(cl::CommandQueue&)", "build"},
        {"void (anonymous namespace)::fill<std::pair<int, int> >(int)", "fill"},
        {"fill<std::pair<int, int> >", "fill"},
        {"f(int) const::{lambda(int)#1}::operator()(int) const", "operator()"},
        {"operator()", "operator()"},
        {"a::name[abi:cxx11]() const &", "name"},
        {"a::operator<(a const&)", "operator<"},
        {"app::Buf<T>::new", "app::Buf<T>::new"},
        {"<a::Buf as core::ops::Drop>::drop", "<a::Buf as core::ops::Drop>::drop"},
        {"main.(*Pool).Get", "main.(*Pool).Get"},
        {"never<closed(", "never"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++)
        cr_expect_str_eq(kept(clt_function_name_bare(cases[index][0])), cases[index][1]);
}
