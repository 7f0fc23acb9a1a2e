/* Signals and forks at any moment of a call. $ROUNDS sets how often each race is run. */
#include "tests/support/findings.h"

#include "core/lock.h"

#include <pthread.h>

static int rounds(void)
{
    const char *text = getenv("ROUNDS");
    return text ? (int)strtol(text, NULL, 10) : 3;
}

static struct run *interrupt(const char *scenario, enum way way, const char *option)
{
    return RUN(.program = "interruptions", .arguments = LIST(scenario), .way = way,
               .options = LIST("exitcode=0", option),
               .environment = LIST(
                   text_format("OCL_ICD_VENDORS=%s", build_path("bench/libbench_null_driver.so")),
                   text_format("CALLING_LIBRARY=%s", program_path("libcaller.so")),
                   text_format("OTHER_LIBRARY=%s", program_path("liblate_opened.so"))));
}

static void assert_exits(const char *scenario, const char *option)
{
    for (int round = 0; round < rounds(); round++) {
        EACH_WAY (way) {
            struct run *run = interrupt(scenario, way, option);
            assert_status(run, 0);
            assert_printed(run, "closed\n");
            assert_run(run, number_at(run->report, "summary.misuses") == 0);
        }
    }
}

Test(exit_from_a_handler, while_the_registry_grows)
{
    assert_exits("exit_while_growing", NULL);
}

Test(exit_from_a_handler, while_stacks_are_learned)
{
    assert_exits("exit_among_new_stacks", NULL);
}

Test(exit_from_a_handler, while_a_release_is_delayed)
{
    assert_exits("exit_while_reusing", "quarantine");
}

Test(exit_from_a_handler, while_commands_are_followed)
{
    assert_exits("exit_while_launching", "check=commands");
}

static void *take_and_leave(void *lock)
{
    clt_spin_lock(lock);
    return NULL;
}

Test(exit_from_a_handler, takes_a_spinlock_from_the_interrupted_thread)
{
    struct clt_spinlock lock = {0};
    pthread_t interrupted;
    pthread_create(&interrupted, NULL, take_and_leave, &lock);
    pthread_join(interrupted, NULL);
    uint64_t abandoned = lock.word;
    clt_spin_lock(&lock);
    uint64_t own = lock.word;
    clt_spin_lock(&lock);
    cr_assert(abandoned != own && own != lock.word);
}

static void assert_child_answers_for_itself(const char *scenario, const char *option)
{
    struct run *run = interrupt(scenario, WAY_COMMAND, option);
    if (strstr(run->out, "unsupported"))
        cr_skip_test("glibc has _Fork from 2.34");
    assert_status(run, 0);
    const json_t *leak = assert_finding(run, "leak", NULL);
    assert_run(run, count_objects(run, "use-after-fork", NULL) == 1);
    assert_run(run, count_findings(run, NULL, NULL) == 2);
    assert_frame(run, leak, "created.0", "created");
    assert_run(run, number_at(run->report, text_format("processes.%lld.objects_created",
                                                       number_at(leak, "processes.0"))) == 1);
    for (enum way way = WAY_DROP_IN; way <= WAY_LAYER; way++) {
        run = interrupt(scenario, way, option);
        assert_run(run, text_count(run->err, "SUMMARY: 1 object leaked (5 B), 0 misuses") == 1);
        assert_run(run, text_count(run->err, "SUMMARY: 0 objects leaked (0 B), 0 misuses") == 1);
    }
}

Test(forks, leave_a_child_its_calls_from_an_older_handler)
{
    assert_child_answers_for_itself("calls_in_older_fork_handlers", NULL);
    assert_child_answers_for_itself("calls_in_older_fork_handlers", "quarantine");
}

Test(forks, without_handlers_leave_a_child_its_calls)
{
    assert_child_answers_for_itself("calls_after_a_fork_without_handlers", NULL);
}

Test(forks, give_a_child_its_own_order_of_commands)
{
    struct run *run = interrupt("children_launch", WAY_COMMAND, "check=commands");
    assert_status(run, 0);
    assert_run(run, json_array_size(json_at(run->report, "processes")) == 21);
    assert_run(run, count_findings(run, NULL, NULL) == count_findings(run, "use-after-fork", NULL));
    for (int process = 0; process < 21; process++)
        assert_run(run, !json_at(run->report, text_format("processes.%d.gaps", process)));
}

Test(forks, never_give_a_child_the_dynamic_linkers_lock)
{
    for (int round = 0; round < rounds(); round++)
        assert_clean(interrupt("children_open_libraries", WAY_COMMAND, NULL));
}
