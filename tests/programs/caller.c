/* A library that is on the stack of whatever it is given to call. */
void call_back(void (*function)(void))
{
    function();
    __asm__ volatile("");
}
