/* The examples on real drivers. */
#include <string.h>

#include "tests/objects/each_driver.h"
#include "tests/support/findings.h"

static const char *const examples[][2] = {
    {"vector_add", "1024 of 1024 sums are right"},
    {"image_filter", "6144 of 6144 pixels are right"},
    {"tiled_pipeline", "4 of 4 tiles are right"},
};

static void examples_are_right_and_clean(enum driver driver)
{
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        struct run *run =
            RUN(.program = examples[i][0], .driver = driver, .options = LIST("strict"));
        assert_printed(run, examples[i][1]);
        assert_clean(run);
    }
}
TEST_ON_POCL_AND_RUSTICL(examples_are_right_and_clean)

/* The test driver starts in a fraction of a real one's time, and a sweep runs each many times. */
Test(sweep, finds_nothing_in_the_examples)
{
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        struct run *run = RUN(.program = command_path(), .way = WAY_NONE, .no_report = true,
                              .arguments = LIST("sweep", "--strict", program_path(examples[i][0])));
        assert_status(run, 0);
        assert_reported(run, "0 objects leaked");
    }
}

Test(scope_guard, adds_no_frame_to_a_stack)
{
    struct run *run = RUN(.program = "scoped");
    const json_t *finding = assert_finding(run, "use-after-release", NULL);
    cr_assert_str_eq(text_at(finding, "stacks.released.0.function"), "main");
}
