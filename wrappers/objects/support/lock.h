/* The object API's one lock. It is never held across a call to the driver or an observer. */
#ifndef CLT_OBJECTS_SUPPORT_LOCK_H
#define CLT_OBJECTS_SUPPORT_LOCK_H

#include "core/lock.h"

extern CLT_HIDDEN struct clt_spinlock clt_objects_spinlock;

#define clt_objects_lock() clt_spin_lock(&clt_objects_spinlock)
#define clt_objects_unlock() clt_spin_unlock(&clt_objects_spinlock)

#endif
