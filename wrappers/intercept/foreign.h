/*
 * A foreign object is one that a host made through the real loader, unseen. Its record comes from
 * the driver's answers, has one reference for all of the host's, and is never a leak.
 */
#ifndef CLT_INTERCEPT_FOREIGN_H
#define CLT_INTERCEPT_FOREIGN_H

#include <cltrack/kinds.h>

/*
 * The caller vouches that `handle` is a live object of the class `kind`. If calls are hidden from
 * the tracker, this makes sure that the registry knows it and its ancestors. Else it does nothing.
 */
void clt_foreign_admit(clt_kind kind, const void *handle);

#endif
