/* Runs the scenarios about the order of commands. */
#ifndef TESTS_COMMANDS_SCENARIOS_H
#define TESTS_COMMANDS_SCENARIOS_H

#include "tests/e2e/expectations.h"

#define CHECKED "check=commands", "on-misuse=refuse"

/* Checks each program, and its twin where that needs no compiler. It returns how many findings they
 * announced. */
static inline size_t check_scenarios(enum driver driver, enum way way)
{
    size_t findings = 0;
    for (const char *const *name = LIST("races", "missing_waits"); *name; name++) {
        struct request request = {*name, .way = way, .driver = driver, .options = LIST(CHECKED)};
        findings += assert_announced_outcome(run_finish(run_start(&request)), way);
        request.environment = LIST("FIXED=1");
        if (driver != DRIVER_POCL)
            assert_clean(run_finish(run_start(&request)));
    }
    assert_clean(RUN("correct_commands", .way = way, .driver = driver, .options = LIST(CHECKED)));
    return findings;
}

#endif
