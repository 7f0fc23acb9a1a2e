/* Programs that bring a heap of their own, or that choose their loader for themselves. */
#include "tests/e2e/expectations.h"

static void assert_all_leaks_found(const struct run *run, enum way way)
{
    assert_run(run, assert_announced_outcome(run, way) > 10);
}

Test(runtimes, address_sanitizer_finds_nothing_of_ours)
{
    EACH_WAY (way) {
        struct run *run = RUN(.program = "leaks_asan", .way = way);
        assert_all_leaks_found(run, way);
        assert_run(run, !strstr(run->err, "Sanitizer"));
    }
}

Test(runtimes, jemalloc_works_under_each_way)
{
    EACH_WAY (way)
        assert_all_leaks_found(RUN(.program = "leaks_jemalloc", .way = way), way);
}

Test(audit, reaches_a_plain_loader_behind_an_rpath)
{
    assert_reported(RUN(.program = "leaks_rpath"), "--attach=audit");
    assert_all_leaks_found(RUN(.program = "leaks_rpath", .options = LIST("attach=audit")),
                           WAY_COMMAND);
}

Test(audit, reaches_a_plain_loader_opened_by_path)
{
    const char *const *path = LIST(text_format("%s/libOpenCL.so.1", plain_loader_folder()));
    assert_reported(RUN(.program = "opener", .arguments = path), "--attach=audit");
    struct run *run = RUN(.program = "opener", .arguments = path, .options = LIST("attach=audit"));
    assert_frame(run, assert_finding(run, "leak", "buffer"), "created.0", "created");
}

Test(audit, leaves_room_for_the_thread_data_of_other_runtimes)
{
    for (const char *const *program = LIST("leaks_jemalloc", "leaks_asan"); *program; program++)
        assert_all_leaks_found(RUN(.program = *program, .options = LIST("attach=audit")),
                               WAY_COMMAND);
}

Test(runtimes, valgrind_lets_the_reporter_answer)
{
    struct run *run =
        RUN(.program = "valgrind", .way = WAY_LAYER, .options = LIST("exitcode=23"),
            .arguments = LIST("-q", "--tool=none", program_path("leaks"), "leak_mapping"));
    assert_status(run, 23);
    assert_finding(run, "leak", "mapping");
    assert_run(run, !strstr(run->err, "could not be written"));
}
