/* The drivers and loaders that tests run on. */
#ifndef TESTS_SUPPORT_DRIVERS_H
#define TESTS_SUPPORT_DRIVERS_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum driver {
    DRIVER_TEST,
    DRIVER_NONE, /* the loader finds no driver */
    DRIVER_POCL,
    DRIVER_RUSTICL,
    DRIVER_CLOVER,
    DRIVER_OCLGRIND,
    DRIVER_GIVEN, /* whichever the environment of the test selects */
};

const char *driver_name(enum driver driver);
/* False too for one that has no device on this machine. */
bool driver_is_installed(enum driver driver);

/*
 * Sets the environment of this process so that a loader finds only that driver. Call it before the
 * first OpenCL call. It skips the test if the driver is not installed.
 */
void driver_select(enum driver driver);

/* The same without the skip, for a forked child. */
void driver_set_environment(enum driver driver);

/* The folder of a libOpenCL.so.1 that knows no layers, for LD_LIBRARY_PATH. */
char *plain_loader_folder(void);

#ifdef __cplusplus
}
#endif

#endif
