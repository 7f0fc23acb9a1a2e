/* Finds installed drivers, and points the loader at one. */
#include "tests/support/drivers.h"

#include <CL/cl.h>
#include <criterion/criterion.h>
#include <dlfcn.h>
#include <glob.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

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

static bool is_mesa(enum driver driver)
{
    return driver == DRIVER_RUSTICL || driver == DRIVER_CLOVER;
}

static bool loader_finds_a_device(void)
{
    void *loader = dlopen("libOpenCL.so.1", RTLD_NOW);
    if (!loader)
        return false;
    __typeof__(clGetPlatformIDs) *list_platforms = dlsym(loader, "clGetPlatformIDs");
    __typeof__(clGetDeviceIDs) *list_devices = dlsym(loader, "clGetDeviceIDs");
    cl_platform_id platform;
    cl_device_id device;
    return list_platforms(1, &platform, NULL) == CL_SUCCESS &&
           list_devices(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS;
}

/* It asks in a child, since a loader reads its environment only once. */
static bool has_device(enum driver driver)
{
    static bool found[DRIVER_GIVEN];
    if (found[driver])
        return true;
    pid_t child = fork();
    if (child == 0) {
        driver_set_environment(driver);
        _exit(!loader_finds_a_device());
    }
    int status = -1;
    waitpid(child, &status, 0);
    return found[driver] = status == 0;
}

bool driver_is_installed(enum driver driver)
{
    if (drivers[driver].pattern && !installed_file(driver))
        return false;
    /* Which of its two drivers runs on a CPU depends on the release of Mesa. */
    return !is_mesa(driver) || has_device(driver);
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
    if (is_mesa(driver)) {
        setenv("RUSTICL_ENABLE", "llvmpipe", 1);
        setenv("LP_CL", "1", 1);
    }
}

void driver_select(enum driver driver)
{
    if (!driver_is_installed(driver))
        cr_skip_test("%s is not installed, or has no device here", driver_name(driver));
    driver_set_environment(driver);
}

char *plain_loader_folder(void)
{
    return build_path("tests/driver/plain-loader");
}
