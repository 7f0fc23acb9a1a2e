/* Platforms. The same id always gives the same object, and none needs releasing. */
#ifndef CLTRACK_OBJECTS_PLATFORM_H
#define CLTRACK_OBJECTS_PLATFORM_H

#include <cltrack/objects/types.h>
#include <cltrack/objects/version.h>

CLT_BEGIN_DECLS

/* Later versions may add fields. The strings are simplified, as by clt_text_simplify. */
typedef struct clt_platform_caps {
    const char *name;
    const char *vendor;
    const char *profile;
    const char *version_text;
    const char *extensions;
    clt_cl_version version;
    unsigned version_flags;
} clt_platform_caps;

/* The platform with this id. It fails if the loader lists no such platform. */
CLT_API clt_platform clt_platform_wrap(cl_platform_id id);

/* Read from the driver once, and kept for the life of the process. NULL on failure. */
CLT_API const clt_platform_caps *clt_platform_capabilities(clt_platform platform);

/* Compares whole names: "cl_khr_fp" is not in "cl_khr_fp64". False after a failure too. */
CLT_API bool clt_platform_has_extension(clt_platform platform, const char *extension);

/* The device or sub-device with this id. It fails if that belongs to another platform. */
CLT_API clt_device clt_platform_device(clt_platform platform, cl_device_id id);

CLT_END_DECLS

#endif
