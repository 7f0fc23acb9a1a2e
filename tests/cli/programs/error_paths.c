/* Correct while every call works. Its argument says what it does when the second buffer fails. */
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "tests/cli/programs/common.h"

static int work(cl_context context, const char *flaw)
{
    MARK("first");
    cl_mem first = clCreateBuffer(context, 0, 64, NULL, NULL);
    if (!first)
        return EXIT_FAILURE;
    MARK("second");
    cl_mem second = clCreateBuffer(context, 0, 128, NULL, NULL);
    if (!second && strcmp(flaw, "leak") == 0)
        return EXIT_FAILURE;
    if (!second && strcmp(flaw, "crash") == 0)
        raise(SIGKILL);
    if (!second && strcmp(flaw, "hang") == 0) {
        fork();
        pause();
    }
    if (second)
        clReleaseMemObject(second);
    clReleaseMemObject(first);
    return second ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    cl_context context = open_context();
    if (!context || argc != 2)
        return EXIT_FAILURE;
    /* A leak that no failure causes, and that a sweep must therefore leave out. */
    clCreateUserEvent(context, NULL);
    int status = work(context, argv[1]);
    clReleaseContext(context);
    return status;
}
