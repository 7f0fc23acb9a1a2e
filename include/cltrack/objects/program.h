/*
 * Programs. Each is built for all devices of its context as it is made, with the compiler flags in
 * `options`, or NULL. If that fails there is no program, and the error message has the log.
 * From OpenCL 1.2 the compiler also gets -cl-kernel-arg-info.
 */
#ifndef CLTRACK_OBJECTS_PROGRAM_H
#define CLTRACK_OBJECTS_PROGRAM_H

#include <cltrack/objects/types.h>

CLT_BEGIN_DECLS

/* The largest file that is read, in bytes. */
#define CLT_PROGRAM_FILE_MAX ((size_t)1 << 30)

CLT_API clt_program clt_program_build(clt_context context, const char *source, const char *options);

/* From source files, in order. #line directives make the log name them. */
CLT_API clt_program clt_program_build_files(clt_context context, const char *const *paths,
                                            size_t count, const char *options);

/*
 * If the build failed, `status` says so and clt_last_error has the log. The function runs on the
 * build's thread, perhaps before the build's starter returns, and must not block. It may use
 * `program` even if that has been released, but no cascade is then left to release what it makes.
 */
typedef void (*clt_build_callback)(clt_program program, cl_int status, void *user);

/*
 * The same two, but they leave the compiling to a thread of the library's. `callback` may
 * be NULL. It runs once, unless the result is a failed object: then no build has started.
 *
 * A failed build leaves the program, with its log and a sticky error. The program or its context
 * may be released meanwhile: the build keeps a reference until its callback has returned.
 */
CLT_API clt_program clt_program_build_async(clt_context context, const char *source,
                                            const char *options, clt_build_callback callback,
                                            void *user);
CLT_API clt_program clt_program_build_files_async(clt_context context, const char *const *paths,
                                                  size_t count, const char *options,
                                                  clt_build_callback callback, void *user);

/* Waits for such a build and its callback, and fails as clt_program_build would have. */
CLT_API cl_int clt_program_wait(clt_program program);

/* From SPIR-V or another intermediate language. OpenCL 2.1, or cl_khr_il_program. */
CLT_API clt_program clt_program_build_il(clt_context context, const void *il, size_t size,
                                         const char *options);

typedef struct clt_binary {
    clt_device device;
    const unsigned char *bytes;
    size_t size;
} clt_binary;

/* From binaries, for their devices only. */
CLT_API clt_program clt_program_build_binaries(clt_context context, const clt_binary *binaries,
                                               size_t count, const char *options);

/*
 * From a file that clt_program_save wrote, for `device` only. One that is cut, damaged, or of
 * another device or driver fails with CL_INVALID_BINARY and never reaches the driver. A file of
 * version 0.1 is a bare binary, which only the driver can judge.
 */
CLT_API clt_program clt_program_load(clt_context context, clt_device device, const char *path,
                                     const char *options);

/* Separate compilation and linking. OpenCL 1.2. */
CLT_API clt_program clt_program_compile(clt_context context, const char *source,
                                        const char *options);
CLT_API clt_program clt_program_link(clt_context context, const clt_program *programs, size_t count,
                                     const char *options);

CLT_API clt_program clt_program_wrap(cl_program id);

/* One for each of the program's devices. The bytes are in the same block. */
CLT_API clt_binary *clt_program_binaries(clt_program program, size_t *count);

/*
 * Writes the binary for `device`, with the names of the device and driver and a checksum. The file
 * is replaced whole or not at all.
 */
CLT_API cl_int clt_program_save(clt_program program, clt_device device, const char *path);

/* The compiler's warnings. */
CLT_API char *clt_program_log(clt_program program, clt_device device);

CLT_END_DECLS

#endif
