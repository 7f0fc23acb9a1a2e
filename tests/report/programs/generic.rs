// Leaks two buffers from a generic function, which an iterator of the standard library calls.
use std::ffi::c_void;
use std::ptr::null;

type Pointer = *const c_void;

extern "C" {
    fn clCreateContextFromType(_: Pointer, kind: u64, _: Pointer, _: Pointer, _: Pointer) -> Pointer;
    fn clCreateBuffer(context: Pointer, flags: u64, size: usize, _: Pointer, _: Pointer) -> Pointer;
    fn clReleaseContext(context: Pointer) -> i32;
}

struct Tile<T>(Pointer, T);

impl<T> Tile<T> {
    unsafe fn new(context: Pointer, tag: T) -> Self {
        Tile(clCreateBuffer(context, 1, 64, null(), null()), tag) // the leak
    }
}

fn main() {
    unsafe {
        let context = clCreateContextFromType(null(), 0xffffffff, null(), null(), null());
        (0..2u8).for_each(|tag| drop(Tile::new(context, tag)));
        clReleaseContext(context);
    }
}
