/* A real driver has its own pointers to every object, and they do not count. */
#include "tests/reachability/verdicts.h"

Test(real_drivers, keep_nothing_reachable)
{
    for (enum driver driver = DRIVER_POCL; driver <= DRIVER_OCLGRIND; driver++) {
        if (driver != DRIVER_POCL && !driver_is_installed(driver))
            continue;
        assert_verdicts(RUN(HOARD("global", "dropped", "heap_chain", "mappings",
                                  "only_the_driver_has_the_parent"),
                            .driver = driver),
                        5, 12);
    }
}
