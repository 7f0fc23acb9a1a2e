/* The same scenarios on real drivers, and on the one that CLTRACK_TEST_DRIVER says is given. */
#include "tests/commands/scenarios.h"

Test(pocl, shows_each_missing_wait)
{
    bool is_given = getenv("CLTRACK_TEST_DRIVER");
    cr_assert_geq(check_scenarios(is_given ? DRIVER_GIVEN : DRIVER_POCL, WAY_COMMAND), 15);
}
