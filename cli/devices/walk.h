/* Between `cltrack devices` and its module, which alone links the library. */
#ifndef CLT_CLI_DEVICES_WALK_H
#define CLT_CLI_DEVICES_WALK_H

#include <cltrack/objects.h>

struct clt_devices_walk {
    clt_device_filter filter;
    const char *version; /* the least, as text; or NULL */
    bool best;
    bool keeps_empty_platforms;

    /* Each device follows its platform. */
    void (*platform)(const clt_platform_caps *caps, void *user);
    void (*device)(const clt_device_caps *caps, void *user);
    /* `platform` is the name of the one that failed, or NULL. The walk goes on with the next. */
    void (*failure)(const char *platform, const char *message, void *user);
    void *user;
};

/* Returns false, having done nothing, if `version` is not one. */
bool clt_devices_walk(const struct clt_devices_walk *walk);

#endif
