/* In a build with a sanitizer. */
#include "tests/reachability/verdicts.h"

Test(giving_up, under_a_sanitizer)
{
    EACH_WAY (way)
        assert_no_verdict(RUN(HOARD("global"), .way = way, .options = LIST(ONLY_LOST_FAILS)),
                          "foreign-heap");
}
