/* The two ends of a path. */
#include "path.h"

#include <criterion/criterion.h>

void end_plain(struct path *path)
{
    probe_capture(&path->capture, path->function);
    STAY(path);
}

void end_realigned(struct path *path)
{
    probe_capture_realigned(&path->capture, path->function);
    STAY(path);
}

struct capture path_follow(struct path *path)
{
    path->at = 0;
    path->capture.mismatch = "the path did not reach its end";
    path->hops[0].function(path);
    if (path->capture.mismatch)
        cr_assert_fail("the stack differs from the plain unwinder's: %s", path->capture.mismatch);
    return path->capture;
}

struct capture path_follow_twice(struct path *path)
{
    for (volatile int round = 0; round < 2; round++)
        path_follow(path);
    return path->capture;
}
