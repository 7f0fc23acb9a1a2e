/* Waits that may never end, and what a report says of one that has not ended. */
#include "tests/e2e/expectations.h"

#include <signal.h>

Test(waits, that_may_never_end_name_their_lines)
{
    EACH_WAY (way) {
        const char *where = way == WAY_COMMAND ? "thread" : "inline";
        struct run *run = RUN(.program = "waits", .way = way,
                              .environment = LIST(text_format("TEST_DRIVER_CALLBACKS=%s", where)));
        assert_run(run, assert_announced_outcome(run, way) == 6);
        assert_run(run, number_at(run->report, "summary.errors") == 1);
    }
}

/* With no `cause`, the finding must have none. */
static void check_hangs(const char *const *scenarios, const char *cause)
{
    for (; *scenarios; scenarios++) {
        struct run *run = RUN(.program = "hangs", .arguments = LIST(*scenarios));
        assert_status(run, 128 + SIGKILL);
        const json_t *finding = assert_finding(run, "interrupted-call", NULL);
        if (!cause) {
            assert_run(run, !json_at(finding, "cause") && !json_at(finding, "stacks.other"));
            continue;
        }
        assert_run(run, strstr(text_at(finding, "cause"), cause));
        assert_frame(run, finding, "other.0", "gate");
    }
}

Test(hang, names_the_unset_user_event)
{
    check_hangs(LIST("wait_for_a_user_event", "read_behind_a_user_event",
                     "finish_behind_the_last_of_many", "finish_a_queue_that_is_out_of_order",
                     "wait_through_three_queues"),
                "a user event that has not been set");
    check_hangs(LIST("finish_behind_a_released_event"), "released before it was set");
    check_hangs(
        LIST("end_a_context_after_an_unset_event", "end_the_last_child_after_an_unset_event"),
        "the release that ends its context");
}

Test(hang, names_the_unflushed_command)
{
    check_hangs(LIST("finish_behind_an_unflushed_queue"), "has not been flushed");
}

Test(hang, has_no_cause_unless_the_wait_depends_on_it)
{
    check_hangs(LIST("finish_behind_flushed_commands", "finish_after_the_event_is_set",
                     "finish_after_the_enqueue_failed", "wait_for_an_earlier_command",
                     "read_from_a_queue_that_is_out_of_order", "end_a_context_after_a_set_event",
                     "release_a_context_after_another_has_ended",
                     "release_a_child_of_a_held_context"),
                NULL);
}
