/* The object API's one lock. It is never held across a call to the driver or an observer. */
#ifndef CLT_OBJECTS_SUPPORT_LOCK_H
#define CLT_OBJECTS_SUPPORT_LOCK_H

#include <pthread.h>

#include "core/atomic.h"

extern CLT_HIDDEN pthread_mutex_t clt_objects_mutex;

#define clt_objects_lock() pthread_mutex_lock(&clt_objects_mutex)
#define clt_objects_unlock() pthread_mutex_unlock(&clt_objects_mutex)

#endif
