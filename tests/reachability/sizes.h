/* An object that a scenario can still reach has a multiple of KEPT_BYTES, and a lost one has not.
 */
#ifndef TESTS_REACHABILITY_SIZES_H
#define TESTS_REACHABILITY_SIZES_H

#define KEPT_BYTES 1000
#define LOST_BYTES 2001

#endif
