/* The patterns, as for fnmatch, by which code is known not to be the user's. */
#include "report/symbols/origin.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "report/symbols/function_name.h"

/* clang-format off */
static const char *const system_modules[] = {
    "*/libcltrack*.so*", "*/libOpenCL.so*",
    "*/libc.so*", "*/libc-2.*", "*/libpthread[.-]*", "*/ld-linux*", "*/libgcc_s[.-]*",
    "*/libstdc++.so*", "*/libc++.so*", "*/libc++abi.so*", "*/libgomp[.-]*", "*/libomp.so*",
    "*/lib[atl]san.so*", "*/libffi[.-]*",
    "*/bin/python", "*/python[23]", "*/python[23].[0-9]", "*/python[23].[0-9][0-9]",
    "*/python[23].[0-9]*[0-9][dt]", "*/libpython[23]*", "*/lib-dynload/*",
    "*/bin/java", "*/libjvm.so", "*/libjava.so", "*/libjli.so", NULL};

static const char *const installed_libraries[] = {
    "/lib/*", "/lib64/*", "/usr/lib*", "/usr/local/lib*", "/usr/local/cuda*", "/opt/cuda*",
    "/opt/intel/*", "/opt/rocm*", "/nix/store/*", "/gnu/store/*", "*conda*/lib/*", "*mamba*/lib/*",
    "*forge3/*lib/*", "*/site-packages/*", "*/dist-packages/*", "*/liblwjgl*", "*/libJOCL*", NULL};

static const char *const library_sources[] = {
    /* C and C++ */
    "*/usr/include/*", "/usr/local/include/*", "*/include/c++/*", "*/lib/gcc/*", "*/lib/clang/*",
    "*CL/opencl.hpp", "*CL/cl2.hpp", "*CL/cl.hpp", "*/include/cltrack/*", "*/include/boost/*",
    "*/boost/compute/*", "*/include/pybind11/*", "*/.conan*", "*/vcpkg_installed/*",
    "*/site-packages/*", "*/dist-packages/*",
    /* Rust */
    "/rustc/*", "/rust/deps/*", "/usr/src/rustc-*", "*library/std/src/*", "*library/core/src/*",
    "*library/alloc/src/*", "*library/test/src/*", "*cargo/registry/*", "*cargo/git/*",
    /* Go */
    "*/pkg/mod/*", "/usr/local/go/src/*", "/usr/lib/go*", NULL};

/* Code that a compiler adds, in files of any name. */
static const char *const added_functions[] = {
    "runtime.*", "_cgo_*", "_cgoexp_*", "*._Cfunc_*", "crosscall*", NULL};

/* For frames without a source file. */
static const char *const cpp_libraries[] = {
    "std::*", "__gnu_cxx::*", "__gthread_*", "cl::*", "boost::*", "pybind11::*", NULL};
static const char *const rust_libraries[] = {
    "<std::*", "core::*", "<core::*", "alloc::*", "<alloc::*", NULL};

static const char *const python_libraries[] = {
    "*/site-packages/*", "*/dist-packages/*", "*/lib/python3*", "*/lib64/python3*", NULL};

/* An installed program's launcher is one line, which would be the site of all that it does. */
static const char *const python_launchers[] = {
    "/usr/*bin/*", "*env*/bin/*", "*conda*/bin/*", "*/.local/bin/*", "*/.tox/*", NULL};

/* Of the code that has no file, this is what a person typed. */
static const char *const python_input[] = {"<string>", "<stdin>*", "<*python-input-*", NULL};

static const char *const java_libraries[] = {
    "java.*", "javax.*", "jdk.*", "sun.*", "com.sun.*", "*$$Lambda*",
    "kotlin.*", "kotlinx.*", "scala.*", "clojure.*", "groovy.*", "org.codehaus.groovy.*",
    "org.lwjgl.*", "org.jocl.*", "com.jogamp.*", "jogamp.*", "com.aparapi.*", "org.bridj.*",
    "com.nativelibs4java.*", "org.bytedeco.*", "uk.ac.manchester.tornado.*",
    "junit.*", "org.junit.*", "org.testng.*", "*org.gradle.*", "org.apache.*",
    "org.springframework.*", "com.google.common.*", "io.netty.*", NULL};
/* clang-format on */

static bool matches(const char *text, const char *const *patterns)
{
    for (; text && *patterns; patterns++) {
        if (fnmatch(*patterns, text, 0) == 0)
            return true;
    }
    return false;
}

bool clt_is_shared_library(const char *module)
{
    return module && matches(basename(module), (const char *const[]){"*.so", "*.so.*", NULL});
}

static bool is_library_function(const char *function)
{
    char *name = clt_function_name_shorten(function);
    /* In C++, which names parameters, a user's namespace may well be `core`. */
    bool is_rust = !strchr(name, '(');
    bool is_library = matches(name, cpp_libraries) || (is_rust && matches(name, rust_libraries));
    free(name);
    return is_library;
}

static enum clt_frame_origin native_origin(const struct clt_source_frame *frame)
{
    /* Code in no module was made as the program ran, which is what a JVM does. */
    if (!frame->module && !frame->function && !frame->path)
        return CLT_ORIGIN_SYSTEM;
    if (matches(frame->module, system_modules) ||
        (frame->function && strcmp(frame->function, "_start") == 0))
        return CLT_ORIGIN_SYSTEM;
    if ((clt_is_shared_library(frame->module) && matches(frame->module, installed_libraries)) ||
        matches(frame->path, library_sources) || matches(frame->function, added_functions) ||
        (!frame->path && frame->function && is_library_function(frame->function)))
        return CLT_ORIGIN_LIBRARY;
    return CLT_ORIGIN_USER;
}

static bool is_python_library(const char *path)
{
    if (!path || *path == '<')
        return !matches(path, python_input);
    bool is_launcher = !strchr(basename(path), '.') && matches(path, python_launchers);
    return is_launcher || matches(path, python_libraries);
}

enum clt_frame_origin clt_frame_origin(const struct clt_source_frame *frame)
{
    if (frame->language == CLT_LANGUAGE_NATIVE)
        return native_origin(frame);
    bool is_library = frame->language == CLT_LANGUAGE_PYTHON
                          ? is_python_library(frame->path)
                          : matches(frame->function, java_libraries);
    return is_library ? CLT_ORIGIN_LIBRARY : CLT_ORIGIN_USER;
}
