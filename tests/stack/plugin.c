/* A hop in a library of its own. */
#include "path.h"

void plugin_hop(struct path *path)
{
    char untouched[FRAME_SIZE];
    NEXT_HOP(path);
    STAY(untouched);
}

/* Reaches the capture with no frame of the program between, as a loader does. */
void plugin_end(struct path *path)
{
    void (*capture)(struct capture *, unsigned) = (void *)HOP_SIZE(path);
    capture(&path->capture, path->function);
    STAY(path);
}
