/* All of cltrack's C API: options, registry queries, observers and the object API. */
#ifndef CLTRACK_CLTRACK_H
#define CLTRACK_CLTRACK_H

#include <cltrack/configure.h>
#include <cltrack/objects.h>
#include <cltrack/observers.h>
#include <cltrack/registry.h>

#endif
