/* Adding a reference, for the rest of the registry. */
#ifndef CLT_REGISTRY_LIFETIME_RETAIN_H
#define CLT_REGISTRY_LIFETIME_RETAIN_H

#include "registry/store/state.h"

/* A count that reaches this stays there. */
#define CLT_REFERENCES_MAX UINT32_MAX

/* Adds a reference to a held or kept-alive object. False if it is neither any more. */
bool clt_lifetime_retain(clt_object_id id, clt_ref site);

#endif
