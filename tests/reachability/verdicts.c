/* Which leaks are reachable. */
#include "tests/reachability/verdicts.h"

#define VERDICTS(name, kept_count, lost_count, ...)                                                \
    Test(verdicts, name)                                                                           \
    {                                                                                              \
        assert_verdicts(RUN(HOARD(__VA_ARGS__)), kept_count, lost_count);                          \
    }

VERDICTS(a_global_reaches_its_handle_only, 1, 10, "global", "dropped")
VERDICTS(a_chain_of_blocks_is_followed, 1, 0, "heap_chain")
VERDICTS(an_inner_pointer_reaches_the_whole_block, 1, 0, "inner_pointer")
VERDICTS(a_cycle_does_not_reach_itself, 0, 1, "lost_cycle")
VERDICTS(links_that_malloc_left_do_not_count, 0, 1, "uninitialized_neighbour")
VERDICTS(neighbouring_mapped_chunks_are_told_apart, 1, 1, "mapped_chunks")
VERDICTS(a_sparse_mapping_is_followed, 1, 0, "own_mapping")
VERDICTS(freed_memory_does_not_count, 0, 20, "freed")
VERDICTS(thread_local_data_counts, 2, 0, "thread_local", "thread_key")
VERDICTS(an_opened_librarys_variables_count, 2, 0, "opened_library")
VERDICTS(a_parent_that_only_the_driver_has_is_lost, 1, 1, "only_the_driver_has_the_parent")
VERDICTS(an_inner_pointer_reaches_svm_and_mappings, 3, 2, "svm", "mappings")
VERDICTS(a_thread_has_its_live_frames_variables_and_arena, 3, 2, "waiting_thread")
VERDICTS(a_thread_that_blocks_signals_has_its_frames, 1, 0, "deaf_thread")
VERDICTS(a_thread_has_its_registers, 1, 0, "spinning_thread")
VERDICTS(an_ended_threads_arena_counts_and_its_stack_does_not, 1, 2, "ended_thread")
VERDICTS(the_callers_of_exit_have_their_frames, 1, 0, "exit_with_local")
VERDICTS(exit_may_come_on_the_smallest_stack, 1, 10, "dropped", "exit_on_smallest_stack")
VERDICTS(the_walk_goes_on_after_an_unwritten_header, 1, 1, "unwritten_header", "lost_cycle")
VERDICTS(a_forked_child_is_scanned, 1, 1, "forked_child")
VERDICTS(the_program_sees_no_child, 1, 0, "watch_for_children", "global")

Test(verdicts, are_the_same_under_each_way)
{
    EACH_WAY (way) {
        assert_verdicts(RUN(HOARD("places"), .way = way), 13, 36);
        assert_verdicts(RUN(HOARD("threads"), .way = way), 6, 4);
    }
}

Test(verdicts, hold_while_threads_allocate_and_unmap)
{
    for (int round = 0; round < 10; round++)
        assert_verdicts(RUN(HOARD("churning_threads", "heap_chain", "dropped")), 1, 10);
}

Test(verdicts, hold_when_a_signal_handler_exits_inside_malloc)
{
    for (int round = 0; round < 10; round++)
        assert_verdicts(RUN(HOARD("lost_cycle", "heap_chain", "exit_inside_malloc")), 1, 1);
}

Test(verdicts, cover_the_object_api)
{
    assert_verdicts(RUN(.program = "hoard_objects"), 1, 1);
}

Test(verdicts, decide_the_status)
{
    EACH_WAY (way) {
        assert_status(RUN(HOARD("global"), .way = way, .options = LIST("exitcode=23")), 23);
        assert_status(RUN(HOARD("global"), .way = way, .options = LIST(ONLY_LOST_FAILS)), 0);
        assert_status(RUN(HOARD("global", "dropped"), .way = way, .options = LIST(ONLY_LOST_FAILS)),
                      23);
    }
}

Test(verdicts, reach_observers_whose_own_copies_do_not_count)
{
    const char *judge = text_format("observer=%s", program_path("libjudge.so"));
    struct run *run = RUN(HOARD("global", "lost_cycle"), .options = LIST(ONLY_LOST_FAILS, judge));
    assert_printed(run, text_format("note of %d\n", KEPT_BYTES));
    assert_printed(run, text_format("error of %d\n", LOST_BYTES));
}

/* A copy of the library has no bin/cltrack beside it. */
Test(verdicts, decide_the_status_when_no_report_can_be_written)
{
    const char *copy = scratch_path("libcltrack.so");
    assert_status(RUN(.program = "cp", .way = WAY_NONE, .arguments = LIST(library_path(), copy)),
                  0);
    const char *const *layer = LIST(text_format("OPENCL_LAYERS=%s", copy),
                                    "CLTRACK_OPTIONS=exitcode=23:no-error=reachable");
    struct run *run =
        RUN(.program = "hoard", .arguments = LIST("global"), .way = WAY_NONE, .environment = layer);
    assert_reported(run, "cltrack: leak: 1 buffer");
    assert_status(run, 0);
    assert_status(RUN(.program = "hoard", .arguments = LIST("dropped"), .way = WAY_NONE,
                      .environment = layer),
                  23);
}
