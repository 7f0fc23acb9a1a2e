/* Extension functions that a vendor's libOpenCL.so exports. A call by their symbol passes us by. */
#ifndef CLT_INTERCEPT_ATTACH_VENDOR_EXPORTS_H
#define CLT_INTERCEPT_ATTACH_VENDOR_EXPORTS_H

/* Notes a gap if the program has loaded such a file. */
void clt_vendor_exports_note(void);

#endif
