/* Devices and sub-devices. The same id always gives the same object. */
#ifndef CLTRACK_OBJECTS_DEVICE_H
#define CLTRACK_OBJECTS_DEVICE_H

#include <cltrack/objects/types.h>
#include <cltrack/objects/version.h>

CLT_BEGIN_DECLS

/* Later versions may add fields. The strings are simplified, as by clt_text_simplify. */
typedef struct clt_device_caps {
    clt_platform platform;
    const char *name;
    const char *vendor;
    const char *profile;
    const char *driver_version;
    const char *version_text;
    const char *c_version_text; /* empty without a compiler */
    const char *il_versions;    /* such as "SPIR-V_1.0"; empty if it takes no IL */
    const char *extensions;
    clt_cl_version version;
    clt_cl_version c_version;
    unsigned version_flags;
    cl_device_type type;
    cl_uint vendor_id;
    cl_uint compute_units;
    cl_uint clock_mhz;
    cl_uint max_sub_devices;
    cl_ulong global_memory; /* this and the next three are in bytes */
    cl_ulong local_memory;
    cl_ulong max_allocation;
    size_t alignment; /* of a sub-buffer's origin */
    size_t max_work_group_size;
    cl_command_queue_properties queue_properties;
    cl_bitfield svm; /* CL_DEVICE_SVM_* bits, or 0 */
    bool available;
    bool compiler;
    bool images;
    bool doubles;
} clt_device_caps;

/* The device or sub-device with this id, on any platform. */
CLT_API clt_device clt_device_wrap(cl_device_id id);

/* Read from the driver once, and kept for the life of the device. NULL on failure. */
CLT_API const clt_device_caps *clt_device_capabilities(clt_device device);

/* Compares whole names: "cl_khr_fp" is not in "cl_khr_fp64". False after a failure too. */
CLT_API bool clt_device_has_extension(clt_device device, const char *extension);

CLT_API clt_platform clt_device_platform(clt_device device);

/* The device that a sub-device was split from; empty for a root device. */
CLT_API clt_device clt_device_parent(clt_device device);

/*
 * Makes sub-devices, by a list of cl_device_partition_property that ends in 0. Release each, or all
 * at once through `device`. OpenCL 1.2.
 */
CLT_API clt_device *clt_device_partition(clt_device device, const intptr_t *properties,
                                         size_t *count);

/* The same, into as many as fit of `units` compute units each. */
CLT_API clt_device *clt_device_split(clt_device device, cl_uint units, size_t *count);

CLT_END_DECLS

#endif
