/* Finds installed drivers, and points the loader at one. */
#include "tests/support/drivers.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <stdlib.h>

#include "tests/support/files.h"

static const struct {
    const char *name;
    const char *pattern; /* of its file, if it is installed apart from the tests */
} drivers[] = {
    [DRIVER_TEST] = {"the test driver", NULL},
    [DRIVER_NONE] = {"no driver", NULL},
    [DRIVER_POCL] = {"PoCL", "/etc/OpenCL/vendors/pocl.icd"},
    [DRIVER_RUSTICL] = {"rusticl", "/etc/OpenCL/vendors/rusticl.icd"},
    [DRIVER_CLOVER] = {"Clover", "/etc/OpenCL/vendors/mesa.icd"},
    [DRIVER_OCLGRIND] = {"Oclgrind", "/usr/lib/{,*/}oclgrind/liboclgrind-rt-icd.so"},
    [DRIVER_GIVEN] = {"the given driver", NULL},
};

const char *driver_name(enum driver driver)
{
    return drivers[driver].name;
}

static const char *installed_file(enum driver driver)
{
    glob_t found;
    if (glob(drivers[driver].pattern, GLOB_BRACE, NULL, &found) != 0)
        return NULL;
    const char *path = text_format("%s", found.gl_pathv[0]);
    globfree(&found);
    return path;
}

bool driver_is_installed(enum driver driver)
{
    return !drivers[driver].pattern || installed_file(driver);
}

void driver_set_environment(enum driver driver)
{
    if (driver == DRIVER_GIVEN)
        return;
    const char *vendors = driver == DRIVER_TEST   ? test_driver_path()
                          : driver == DRIVER_NONE ? plain_loader_folder() /* has no .icd file */
                                                  : installed_file(driver);
    if (vendors)
        setenv("OCL_ICD_VENDORS", vendors, 1);
    unsetenv("OCL_ICD_FILENAMES");
    if (driver == DRIVER_RUSTICL || driver == DRIVER_CLOVER) {
        setenv("RUSTICL_ENABLE", "llvmpipe", 1);
        setenv("LP_CL", "1", 1);
    }
}

void driver_select(enum driver driver)
{
    if (!driver_is_installed(driver))
        cr_skip_test("%s is not installed", driver_name(driver));
    driver_set_environment(driver);
}

char *plain_loader_folder(void)
{
    return build_path("tests/driver/plain-loader");
}
