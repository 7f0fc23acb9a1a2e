/* What the scenarios of `hoard` share. An object's size tells the test which verdict it must get.
 */
#ifndef TESTS_REACHABILITY_PROGRAMS_HOARD_H
#define TESTS_REACHABILITY_PROGRAMS_HOARD_H

#include "tests/programs/fixture.h"
#include "tests/reachability/sizes.h"

/* Each use is a site of its own. */
#define KEPT() clCreateBuffer(context, 0, KEPT_BYTES, NULL, NULL)
#define LOST() clCreateBuffer(context, 0, LOST_BYTES, NULL, NULL)

/* Memory whose stores the compiler may not drop. */
typedef void *volatile slot;

extern const struct scenario places[], threads[], endings[];

/* Zeroed slots from malloc. */
slot *new_slots(size_t count);
/* Puts a pointer in a global. */
void keep(volatile void *pointer);
/* Returns once the new thread has called signal_done. */
void start_thread(void *(*run)(void *));
_Noreturn void stay_for_ever(void);

#endif
