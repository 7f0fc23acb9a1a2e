/*
 * The object API: OpenCL as small values that know their lifetimes and keep their errors.
 *
 * These rules hold for every function, so the headers below do not repeat them.
 *
 *  - A function that makes an object gives the object API one reference to it, which clt_release
 *    gives back, directly or by a cascade. One that finds or wraps an object takes none.
 *  - A failure sets clt_last_error. It is returned as a code, as NULL or as a failed object.
 * Passing a failed object to any function fails again with the same cause.
 *  - Passing a released object fails and is reported as a finding. The driver is not called.
 *  - A `T *` result is one block for the caller to free(), even when it has no element, and
 *    `*count` is 0 after a failure. A `const T *` result belongs to the library.
 *  - Options may be NULL. A field left at zero has its default.
 *  - Any thread may call anything. As in OpenCL, an object must not be released while another
 *    thread uses it, and a kernel's arguments belong to one thread at a time.
 *  - What needs a later OpenCL than the platform's fails with CL_INVALID_OPERATION.
 */
#ifndef CLTRACK_OBJECTS_H
#define CLTRACK_OBJECTS_H

#include <cltrack/objects/arguments.h>
#include <cltrack/objects/buffer.h>
#include <cltrack/objects/cache.h>
#include <cltrack/objects/context.h>
#include <cltrack/objects/destructor.h>
#include <cltrack/objects/device.h>
#include <cltrack/objects/error.h>
#include <cltrack/objects/event.h>
#include <cltrack/objects/filter.h>
#include <cltrack/objects/image.h>
#include <cltrack/objects/info.h>
#include <cltrack/objects/kernel.h>
#include <cltrack/objects/lifetime.h>
#include <cltrack/objects/platform.h>
#include <cltrack/objects/program.h>
#include <cltrack/objects/queue.h>
#include <cltrack/objects/region.h>
#include <cltrack/objects/sampler.h>
#include <cltrack/objects/svm.h>
#include <cltrack/objects/text.h>
#include <cltrack/objects/transfer.h>
#include <cltrack/objects/version.h>

#endif
