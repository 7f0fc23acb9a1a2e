# The kinds of object, and what can happen to one.
# The order of each list gives public enum values, so add at the end only.

traits:
  root: Found and never created, so never released and never a leak.
  repeats: A call may return a held one again, and that is the same object.
  memory: It takes device memory, unless it is made from another memory object.
  argument: A kernel takes it as an argument, by its handle.
  pointer: Its handle is the address of memory that the program shares with a device.
  shared-parent: Many threads create its children at once.

# `type` is the handle's type, and `fails` the error of an injected failure to create one.
# Reports call it `noun`, by default its name, and say that it was `ended`, by default "released".
kinds:
  platform: {type: cl_platform_id, traits: [root, repeats]}
  device: {type: cl_device_id, traits: [root, repeats]}
  sub-device: {type: cl_device_id, fails: CL_DEVICE_PARTITION_FAILED}
  context: {type: cl_context, traits: [shared-parent]}
  queue: {type: cl_command_queue, traits: [repeats, argument, shared-parent]}
  buffer: {type: buffer, traits: [memory, argument], fails: CL_MEM_OBJECT_ALLOCATION_FAILURE}
  sub-buffer: {type: buffer, traits: [argument], fails: CL_MEM_OBJECT_ALLOCATION_FAILURE}
  image: {type: image, traits: [memory, argument], fails: CL_MEM_OBJECT_ALLOCATION_FAILURE}
  pipe: {type: pipe, traits: [memory, argument], fails: CL_MEM_OBJECT_ALLOCATION_FAILURE}
  sampler: {type: cl_sampler, traits: [argument]}
  program: {type: cl_program}
  kernel: {type: cl_kernel}
  event: {type: cl_event}
  svm: {type: allocation, traits: [memory, pointer], fails: CL_OUT_OF_RESOURCES,
        noun: svm allocation, ended: freed}
  usm: {type: allocation, traits: [memory, pointer], fails: CL_OUT_OF_RESOURCES,
        noun: usm allocation, ended: freed}
  mapping: {type: mapping, traits: [repeats], ended: unmapped}
  command-buffer: {type: cl_command_buffer_khr}
  semaphore: {type: cl_semaphore_khr}
  accelerator: {type: cl_accelerator_intel, traits: [argument]}

lifetime:
  created: The object exists, and the program does not have its handle yet.
  retained: The program took one more reference.
  released: The program gives up a reference; the driver has not seen that yet.
  destroyed: The program's last reference and the object's last child are gone.
