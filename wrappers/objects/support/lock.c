/* The object API's one lock. object_state.c has it held across a fork. */
#include "wrappers/objects/support/lock.h"

pthread_mutex_t clt_objects_mutex = PTHREAD_MUTEX_INITIALIZER;
