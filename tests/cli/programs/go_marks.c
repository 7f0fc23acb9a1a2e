/* The section by which the command knows a file that Go's linker has had a hand in. */
__attribute__((section(".go.buildinfo"), used)) const char go_build_info[] = "\xff Go buildinf:";
