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

/* From a file that clt_program_save wrote, for `device` only. */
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

/* Writes the binary for `device`. The file is replaced whole or not at all. */
CLT_API cl_int clt_program_save(clt_program program, clt_device device, const char *path);

/* The compiler's warnings. */
CLT_API char *clt_program_log(clt_program program, clt_device device);

CLT_END_DECLS

#endif
