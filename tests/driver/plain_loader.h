/* A loader that ignores OPENCL_LAYERS, as the CUDA toolkit's does. */
#ifndef TESTS_DRIVER_PLAIN_LOADER_H
#define TESTS_DRIVER_PLAIN_LOADER_H

/* An entry of the driver's dispatch table. */
void *plain_loader_entry(unsigned slot);

#endif
