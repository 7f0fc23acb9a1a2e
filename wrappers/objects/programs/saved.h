/* From a program to the bytes of its file, and back. Devices are live, held or not. */
#ifndef CLT_OBJECTS_PROGRAMS_SAVED_H
#define CLT_OBJECTS_PROGRAMS_SAVED_H

#include "wrappers/objects/programs/saved_format.h"

/* What a binary is good for. Devices of one model and driver share it. */
struct clt_target {
    char device[256];
    char driver[768];
};

cl_int clt_target_of(clt_device device, struct clt_target *target);

struct clt_device_list {
    const clt_device *devices;
    size_t count;
};

/*
 * It succeeds with no bytes if the program has no binary for one of the devices. So it does for a
 * cache entry, which has a key, if the parameters cannot be described: it must launch as this does.
 */
cl_int clt_program_pack(clt_program program, struct clt_device_list list, struct clt_field key,
                        struct clt_contents *file);

/* Empty, with no error, if `saved` has no binary for one of the devices. */
clt_program clt_program_unpack(clt_context context, struct clt_device_list list,
                               const struct clt_saved *saved, const char *options);

#endif
