/* Programs that choose their own loader, and the audit module that reaches those without layers. */
#include <string.h>

#include "tests/support/findings.h"

static char *plain_loader(void)
{
    return text_format("%s/libOpenCL.so.1", plain_loader_folder());
}

static void assert_tracked_on_the_plain_loader(const struct run *run)
{
    assert_status(run, 23);
    assert_finding(run, "leak", "context");
    assert_printed(run, plain_loader_folder());
    assert_run(run, text_count(run->out, "libOpenCL") == text_count(run->out, plain_loader()));
}

Test(audit, is_needed_for_a_loader_without_layers_that_is_named_by_path)
{
    struct run *run = RUN(.program = "named_loader", .arguments = LIST(plain_loader()));
    assert_status(run, 0);
    assert_reported(run, "--attach=audit");
}

Test(audit, tracks_that_loader_and_no_other)
{
    assert_tracked_on_the_plain_loader(RUN(.program = "named_loader",
                                           .arguments = LIST(plain_loader()),
                                           .options = LIST("attach=audit")));
}

Test(audit, leaves_a_missing_loader_missing)
{
    assert_status(RUN(.program = "named_loader", .arguments = LIST("/no/such/libOpenCL.so.1"),
                      .options = LIST("attach=audit")),
                  1);
}

Test(stand_in, finds_the_loader_that_comes_next_in_the_search_path)
{
    assert_tracked_on_the_plain_loader(
        RUN(.program = "named_loader", .arguments = LIST("libOpenCL.so.1"), .plain_loader = true));
}

static struct run *run_on_vendor_loader(struct request request)
{
    const char *cache = text_format("XDG_CACHE_HOME=%s", scratch_path("cache"));
    const char *path =
        text_format("LD_LIBRARY_PATH=%s", build_path("tests/intercept/vendor-loader"));
    request.environment = LIST(cache, strcmp(request.program, "vendor_opener") == 0 ? path : NULL);
    struct run *run = run_finish(run_start(&request));
    assert_status(run, 0);
    cr_expect_str_eq(text_at(run->report, "processes.0.gaps.0"), "vendor-exports");
    return run;
}

Test(stand_in, hides_no_export_that_a_program_links_to)
{
    const char *const ways[] = {"attach=auto", "attach=audit"};
    for (size_t index = 0; index < sizeof ways / sizeof *ways; index++) {
        struct run *run = run_on_vendor_loader(
            (struct request){.program = "vendor_user", .options = LIST(ways[index])});
        cr_expect_str_eq(run->out, "1 41 42\n");
        cr_expect_str_eq(text_at(run->report, "processes.0.gaps.1"), "bypassed");
    }
}

Test(stand_in, hides_none_from_dlsym_and_weakens_no_check_for_one_that_is_not_used)
{
    struct run *run = run_on_vendor_loader((struct request){.program = "vendor_opener"});
    cr_expect_str_eq(run->out, "1 1 42\n");
    cr_expect_eq(json_array_size(json_at(run->report, "processes.0.gaps")), 1);
}

Test(layer_alone, mends_the_list_that_the_process_started_with)
{
    const char *list = text_format("/no/first.so:%s:/no/last.so", library_path());
    struct run *run =
        RUN(.program = "named_loader", .arguments = LIST("libOpenCL.so.1"), .way = WAY_LAYER,
            .environment = LIST(text_format("OPENCL_LAYERS=%s", list)));
    assert_finding(run, "leak", "context");
    assert_printed(run, text_format("layers %s.\n", list));
}
