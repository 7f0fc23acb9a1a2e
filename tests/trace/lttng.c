/* The provider for an LTTng session of the user's own. */
#include <unistd.h>

#include "tests/trace/traces.h"

#define NOBODY 65534

static void become_ordinary(void)
{
    if (getuid() == 0 && (setgid(NOBODY) != 0 || setuid(NOBODY) != 0))
        _exit(1);
}

/*
 * Runs `command` during a session that writes to own/mine. Root's daemon would be the system's, so
 * an ordinary user runs it, from a copy of the build, which may lie in root's home.
 */
static struct run *in_a_session(const char *command)
{
    shell(text_format("chmod 755 .; mkdir -p own/bin; chmod 777 own; cp -a '%s' own/bin;"
                      "cp -a \"$(dirname '%s')\" own; cp '%s' '%s' '%s' own",
                      command_path(), library_path(), program_path("observed"),
                      program_path("liblate_releaser.so"), test_driver_path()));
    const char *script = text_format(
        "export HOME=$PWD OCL_ICD_VENDORS=$PWD/libtest_driver.so; unset LTTNG_HOME; exec 2>&1;"
        "provider=$(ls lib*/cltrack/lttng.so);"
        "lttng-sessiond --no-kernel --daemonize --pidfile=$PWD/pid;"
        "trap 'kill $(cat pid); while test -e .lttng/client-lttng-sessiond; do sleep .1; done' "
        "EXIT;"
        "lttng create mine --output=$PWD/mine; lttng enable-event --userspace 'cltrack:*';"
        "lttng start; %s; lttng destroy mine",
        command);
    return RUN(.program = "sh", .way = WAY_NONE, .arguments = LIST("-c", script),
               .directory = scratch_path("own"), .prepare = become_ordinary);
}

/*
 * Every event that babeltrace2 shows, less its time and the lengths that LTTng gives texts. Before
 * 2.0.5 it may show an earlier text for an empty one, so those that can be empty are left out too.
 */
static const char *events_of(const char *folder)
{
    return shell(text_format("babeltrace2 own/%s | sed -E 's/^[^:]*:[^:]*:[^:]* cltrack://;"
                             "s/[{] cpu_id = [0-9]+ [}], //; s/_[a-z_]+_length = [0-9]+, //g;"
                             "s/(name|label|cause|function) = \"[^\"]*\"//g' |"
                             "grep -v '^process_end\\|\"leak\"'",
                             folder))
        ->out;
}

Test(lttng, gets_the_same_events_as_the_recorder_beside_it)
{
    assert_status(in_a_session("bin/cltrack --on-misuse=refuse --trace=trace --observer=$provider "
                               "./observed tour"),
                  0);
    cr_assert(strstr(events_of("mine"), "clEnqueueNDRangeKernel_entry: { pid = "));
    cr_assert_str_eq(events_of("mine"), events_of("trace"));
    struct run *replayed = replay(scratch_path("own/mine"), NULL);
    cr_assert_eq(count_objects(replayed, "leak", NULL), 4);
    cr_assert_eq(count_objects(replayed, "double-release", "buffer"), 2);
    cr_assert_str_eq(text_at(assert_finding(replayed, "leak", "sub-buffer"), "names.0"),
                     "tile <1>");
    cr_assert_str_eq(text_at(assert_finding(replayed, "leak", "event"), "kernels.0"), "fill");
    cr_assert_str_eq(text_at(assert_finding(replayed, "failed-call", NULL), "cause"), "size is 0");
    cr_assert_null(json_at(assert_finding(replayed, "double-release", "buffer"), "cause"));
}

Test(lttng, follows_fork_and_exec)
{
    in_a_session("bin/cltrack --observer=$provider ./observed family");
    cr_assert_eq(count_objects(replay(scratch_path("own/mine"), NULL), "leak", "buffer"), 3);
}

Test(lttng, calls_nothing_a_leak_that_a_later_destructor_may_release)
{
    in_a_session("bin/cltrack --observer=$provider ./observed late $PWD/liblate_releaser.so");
    struct run *replayed = replay(scratch_path("own/mine"), NULL);
    assert_status(replayed, 0);
    cr_assert_eq(number_at(replayed->report, "summary.objects_created"), 2);
}
