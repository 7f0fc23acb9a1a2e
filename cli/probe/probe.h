/* The tiny OpenCL program that `cltrack doctor` runs: its arguments and exit statuses. */
#ifndef CLT_CLI_PROBE_PROBE_H
#define CLT_CLI_PROBE_PROBE_H

/*
 * `probe loader` prints which loader a program gets, and whether it finds a driver.
 * `probe describe N` prints platform N and its devices.
 * `probe leak N` makes two buffers on platform N, and releases all but one of this size.
 */
#define CLT_PROBE_LEAKED_BYTES 4096

enum clt_probe_status {
    CLT_PROBE_OK,
    CLT_PROBE_NO_LOADER = 3,
    CLT_PROBE_NO_PLATFORM,
    CLT_PROBE_NO_DEVICE,
    CLT_PROBE_DRIVER_FAILED,
};

#endif
