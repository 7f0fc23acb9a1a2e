/* The name of the function that starts Go inside a program of another language. */
__attribute__((used)) const char go_library_entry[] = "_rt0_amd64_linux_lib";
