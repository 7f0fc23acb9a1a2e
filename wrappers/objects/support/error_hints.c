/* What the driver's usual errors mean, once the object API's own checks have passed. */
#include "wrappers/objects/support/failure.h"

const char *clt_error_hint(cl_int status)
{
    switch (status) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
        return "the device is out of memory: release what is no longer needed";
    case CL_OUT_OF_HOST_MEMORY:
        return "the driver is out of host memory";
    case CL_OUT_OF_RESOURCES:
        return "the device is out of resources, or an earlier kernel went out of bounds";
    case CL_MEM_COPY_OVERLAP:
        return "the source and the target overlap: copy through another buffer";
    case CL_INVALID_CONTEXT:
        return "the objects are of different contexts";
    case CL_INVALID_DEVICE:
        return "the device is not among those of the context or program";
    case CL_INVALID_QUEUE_PROPERTIES:
        return "the device lacks a property: see queue_properties in clt_device_capabilities";
    case CL_INVALID_PROGRAM_EXECUTABLE:
        return "the program is not built, or not linked, for this device";
    case CL_INVALID_KERNEL_ARGS:
        return "not every argument of the kernel has been set";
    case CL_INVALID_WORK_GROUP_SIZE:
        return "the local size must divide the global size, and fit CL_KERNEL_WORK_GROUP_SIZE";
    case CL_INVALID_IMAGE_SIZE:
        return "a side of the image is 0, or past the device's CL_DEVICE_IMAGE*_MAX_* limits";
    default:
        return "the driver failed the call";
    }
}
