/* Uses OpenCL before, with and after a Python that it opens: embedder LIBPYTHON SCRIPT */
#include <dlfcn.h>
#include <stddef.h>

void *native_create(size_t size);

static __attribute__((noinline)) void create(size_t size)
{
    native_create(size);
}

int main(int argc, char **argv)
{
    create(1);
    void *python = argc == 3 ? dlopen(argv[1], RTLD_NOW | RTLD_GLOBAL) : NULL;
    if (!python)
        return 2;
    for (int life = 0; life < 2; life++) {
        ((void (*)(void))dlsym(python, "Py_Initialize"))();
        if (life == 0 && ((int (*)(const char *))dlsym(python, "PyRun_SimpleString"))(argv[2]))
            return 3;
        create(2);
        ((void (*)(void))dlsym(python, "Py_Finalize"))();
        create(4);
    }
    dlclose(python);
    create(8);
    return 0;
}
