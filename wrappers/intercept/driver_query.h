/*
 * Questions to the driver, about handles known to be good. They are untracked, and go through the
 * loader of `slot`, or any loader if that is a driver's slot. No answer reads as 0, NULL or false.
 */
#ifndef CLT_INTERCEPT_DRIVER_QUERY_H
#define CLT_INTERCEPT_DRIVER_QUERY_H

#include "registry/track.h"
#include "wrappers/intercept/forward_tables.h"

/* `function` is a clGet*Info that takes one handle and a name. */
struct clt_query {
    unsigned slot;
    unsigned function;
    const void *handle;
    cl_uint name;
};

/* An answer of exactly `size` bytes. Leaves `value` as it is if there is none. */
bool clt_query_value(struct clt_query query, void *value, size_t size);

/* An answer that is one handle. */
void *clt_query_handle(struct clt_query query);

/* For a clGet*Info that also takes a device. */
bool clt_query_on_device(struct clt_query query, cl_device_id device, void *value, size_t size,
                         size_t *size_ret);

/* Whether the kernel's platform has clGetKernelArgInfo; and only then, that call. */
bool clt_query_describes_parameters(unsigned slot, const void *kernel);
bool clt_query_parameter(unsigned slot, const void *kernel, unsigned index, cl_uint name,
                         void *value, size_t size);

/* An answer of any length, followed by a NUL, for clt_free. `size` may be NULL. */
void *clt_query_all(struct clt_query query, size_t *size);

/* Whether a platform has at least this version, as CL_MAKE_VERSION gives it. */
bool clt_query_platform_has(unsigned slot, cl_platform_id platform, cl_version version);

/* Whether a device takes any host pointer as shared memory. */
bool clt_query_system_pointers(unsigned slot, cl_platform_id platform, cl_device_id device);

/* The version of an extension on the first of a platform's devices that gives one. */
cl_version clt_query_extension_version(unsigned slot, cl_platform_id platform, const char *name);

/* Whether the driver says that a queue runs its commands in order. */
bool clt_query_is_in_order(const void *queue);

#endif
