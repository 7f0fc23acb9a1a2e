/* Listing and choosing platforms and devices. */
#ifndef CLTRACK_OBJECTS_FILTER_H
#define CLTRACK_OBJECTS_FILTER_H

#include <cltrack/objects/types.h>
#include <cltrack/objects/version.h>

CLT_BEGIN_DECLS

/* The longest chain of filters. */
#define CLT_FILTER_CHAIN_MAX 64

/* Every field that is set must match. Names and vendors match any part, ignoring case. */
typedef struct clt_platform_filter {
    size_t size;
    cl_device_type type;    /* it has a device of one of these types */
    const char *extensions; /* it has all of these, separated by spaces */
    clt_cl_version version; /* at least */
    const char *name;
    const char *vendor;
    bool (*accept)(clt_platform platform, void *user); /* asked last */
    void *user;
    const struct clt_platform_filter *also; /* another filter to match */
} clt_platform_filter;

typedef struct clt_device_filter {
    size_t size;
    cl_device_type type; /* it has one of these types */
    const char *extensions;
    clt_cl_version version;
    const char *name;
    const char *vendor;
    bool (*accept)(clt_device device, void *user);
    void *user;
    const struct clt_device_filter *also;
    clt_platform platform;     /* it belongs to this one */
    const char *platform_name; /* or to any with such a name */
} clt_device_filter;

/* In the loader's order. With no driver installed the list is empty, which is no failure. */
CLT_API clt_platform *clt_platform_list(const clt_platform_filter *filter, size_t *count);

/* The root devices of all platforms, in the drivers' order. */
CLT_API clt_device *clt_device_list(const clt_device_filter *filter, size_t *count);

/* False after a failure too. */
CLT_API bool clt_platform_matches(clt_platform platform, const clt_platform_filter *filter);
CLT_API bool clt_device_matches(clt_device device, const clt_device_filter *filter);

/*
 * The best available device that matches: one with a compiler, then a GPU before an accelerator
 * before a CPU, then the most compute units times clock rate, then the first listed. With none it
 * fails with CL_DEVICE_NOT_FOUND.
 */
CLT_API clt_device clt_device_best(const clt_device_filter *filter);

CLT_END_DECLS

#endif
