/* Pointers and ranges that do not fit their allocation. */
#include "tests/programs/twins/twins.h"

/* The test driver rounds an allocation up, so that these few bytes do no harm. */
TWINS(run_past_the_end_of_svm)
{
    REQUIRE(has_svm());
    static char host[SVM_BYTES + 1];
    char *bytes = make_svm(context);
    size_t size = SVM_BYTES - 8 + !fixed;
    BAD_MARK("used");
    TRY(clEnqueueSVMMemFill(queue, bytes + 8, "x", 1, size, 0, NULL, NULL), CL_INVALID_VALUE);
    BAD_EXPECT("bad-pointer", "svm", "clEnqueueSVMMemFill", 1, SVM_BYTES);
    BAD_MARK("used");
    TRY(clEnqueueSVMMemcpy(queue, CL_TRUE, bytes + 8, host, size, 0, NULL, NULL), CL_INVALID_VALUE);
    BAD_EXPECT("bad-pointer", "svm", "clEnqueueSVMMemcpy", 1, SVM_BYTES);
    BAD_MARK("used");
    TRY(clEnqueueSVMMemcpy(queue, CL_TRUE, host, bytes + 8, size, 0, NULL, NULL), CL_INVALID_VALUE);
    BAD_EXPECT("bad-pointer", "svm", "clEnqueueSVMMemcpy", 1, SVM_BYTES);
    clSVMFree(context, bytes);
}

TWINS(free_inside_svm)
{
    REQUIRE(has_svm());
    BAD_MARK("created");
    char *bytes = clSVMAlloc(context, CL_MEM_READ_WRITE, SVM_BYTES, 0);
    BAD_MARK("used");
    clSVMFree(context, fixed ? NULL : bytes + 24);
    BAD_EXPECT("bad-pointer", "svm", "clSVMFree", 1, SVM_BYTES);
    void *pointer = fixed ? bytes : bytes + 24;
    BAD_MARK("used");
    TRY(clEnqueueSVMFree(queue, 1, &pointer, NULL, NULL, 0, NULL, NULL), CL_INVALID_VALUE);
    BAD_EXPECT("bad-pointer", "svm", "clEnqueueSVMFree", 1, SVM_BYTES);
    OK(clFinish(queue));
    if (!fixed)
        clSVMFree(context, bytes);
}

TWINS(unmap_svm_where_it_was_not_mapped)
{
    REQUIRE(has_svm());
    char *bytes = make_svm(context);
    if (fixed)
        OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, bytes, 64, 0, NULL, NULL));
    BAD_MARK("used");
    TRY(clEnqueueSVMUnmap(queue, bytes, 0, NULL, NULL), CL_INVALID_VALUE);
    BAD_EXPECT("bad-pointer", "svm", "clEnqueueSVMUnmap", 1, SVM_BYTES);
    OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, bytes + 128, 64, 0, NULL, NULL));
    BAD_MARK("used");
    TRY(clEnqueueSVMUnmap(queue, bytes + (fixed ? 128 : 132), 0, NULL, NULL), CL_INVALID_VALUE);
    BAD_EXPECT("bad-pointer", "svm", "clEnqueueSVMUnmap", 1, SVM_BYTES);
    OK(clFinish(queue));
    clSVMFree(context, bytes);
}

CORRECT(unmap_fine_grained_svm_that_was_not_mapped)
{
    REQUIRE(has_fine_svm());
    char *bytes = clSVMAlloc(context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, 256, 0);
    OK(clEnqueueSVMUnmap(queue, bytes + 128, 0, NULL, NULL));
    OK(clFinish(queue));
    clSVMFree(context, bytes);
}
