/* Finds the platforms and devices for `cltrack devices`, through the object API. */
#include "cli/devices/walk.h"

#include <stdlib.h>

static void fail(const struct clt_devices_walk *walk, const clt_platform_caps *platform)
{
    walk->failure(platform ? platform->name : NULL, clt_last_error()->message, walk->user);
}

static void visit_platform(const struct clt_devices_walk *walk, clt_platform platform,
                           clt_device_filter filter)
{
    const clt_platform_caps *caps = clt_platform_capabilities(platform);
    if (!caps) {
        fail(walk, NULL);
        return;
    }
    if (!clt_platform_matches(platform,
                              CLT_WITH(clt_platform_filter, .name = filter.platform_name)))
        return;
    filter.platform = platform;
    size_t count;
    clt_device *devices = clt_device_list(&filter, &count);
    if (!devices)
        fail(walk, caps);
    else if (count || walk->keeps_empty_platforms)
        walk->platform(caps, walk->user);
    /* The filter has read every device's capabilities, so this cannot fail. */
    for (size_t i = 0; devices && i < count; i++)
        walk->device(clt_device_capabilities(devices[i]), walk->user);
    free(devices);
}

static void visit_best(const struct clt_devices_walk *walk, const clt_device_filter *filter)
{
    const clt_device_caps *caps = clt_device_capabilities(clt_device_best(filter));
    if (caps) {
        walk->platform(clt_platform_capabilities(caps->platform), walk->user);
        walk->device(caps, walk->user);
    } else if (clt_last_error()->code != CL_DEVICE_NOT_FOUND) {
        fail(walk, NULL);
    }
}

bool clt_devices_walk(const struct clt_devices_walk *walk)
{
    clt_device_filter filter = walk->filter;
    if (walk->version && !clt_cl_version_parse(walk->version, &filter.version))
        return false;
    if (walk->best) {
        visit_best(walk, &filter);
        return true;
    }
    size_t count;
    clt_platform *platforms = clt_platform_list(NULL, &count);
    if (!platforms)
        fail(walk, NULL);
    for (size_t i = 0; platforms && i < count; i++)
        visit_platform(walk, platforms[i], filter);
    free(platforms);
    return true;
}
