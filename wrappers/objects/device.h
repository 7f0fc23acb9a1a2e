/* Devices, for the rest of the object API. Ids are of live devices, held or not. */
#ifndef CLT_OBJECTS_DEVICE_H
#define CLT_OBJECTS_DEVICE_H

#include "wrappers/objects/support/object.h"

struct clt_device_facts {
    clt_device_caps caps;
    clt_cl_version promised; /* the earlier of its version and its platform's */
};

/* NULL on failure. */
const struct clt_device_facts *clt_device_facts_at(clt_object_id device);

clt_cl_version clt_earlier_version(clt_cl_version a, clt_cl_version b);

/* These fail unless `function`, which came with version `needed`, may be called. */
cl_int clt_version_need(clt_cl_version promised, clt_cl_version needed, enum clt_function function);
cl_int clt_device_need(clt_object_id device, clt_cl_version needed, enum clt_function function);

#endif
