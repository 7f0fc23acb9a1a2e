/* Platforms and their devices, as the loader lists them. */
#ifndef CLT_OBJECTS_PLATFORM_H
#define CLT_OBJECTS_PLATFORM_H

#include "wrappers/objects/support/object.h"

/* Arrays to free(), or NULL on failure. Listing is also how the registry learns of them. */
clt_platform *clt_all_platforms(size_t *count);
clt_device *clt_all_devices(clt_platform platform, cl_device_type type, size_t *count);

/* The values of platforms or devices that the driver has just listed, in an array to free(). */
void *clt_wrap_listed(clt_kind kind, void *const *handles, size_t count,
                      enum clt_function function);

#endif
