/* All of cltrack's C API: registry queries, observers and the object API. */
#ifndef CLTRACK_CLTRACK_H
#define CLTRACK_CLTRACK_H

#include <cltrack/objects.h>
#include <cltrack/observers.h>
#include <cltrack/registry.h>

#endif
