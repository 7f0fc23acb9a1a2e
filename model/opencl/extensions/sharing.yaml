# Sharing with OpenGL, EGL, VA-API and other owners of memory.
# The clEnqueueRelease* calls here hand objects back to their owner, and drop no reference.

signed:
  cl_GLint: int
  cl_egl_image_properties_khr: intptr_t
  cl_import_properties_arm: intptr_t
unsigned:
  cl_GLuint: unsigned int
enums:
  cl_GLenum: unsigned int
  cl_gl_context_info: cl_uint
  cl_gl_object_type: cl_uint
  cl_gl_texture_info: cl_uint
  cl_va_api_device_set_intel: cl_uint
  cl_va_api_device_source_intel: cl_uint
pointers:
  cl_GLsync: struct __GLsync *
  CLeglDisplayKHR: void *
  CLeglImageKHR: void *
  CLeglSyncKHR: void *

shorthands:
  handover: $queue, $objects, $events

calls:
  cl_khr_gl_sharing:
    clGetGLContextInfoKHR:
      export: 1.0
      takes: const cl_context_properties properties[], cl_gl_context_info param_name, $answer
      lends:
        CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR: [0x2006, device]
        CL_DEVICES_FOR_GL_CONTEXT_KHR: [0x2007, device]
      inside: properties(properties)
    clCreateFromGLBuffer:
      export: 1.0
      takes: cl_context context, cl_mem_flags flags, cl_GLuint bufobj, $error
      creates: {kind: buffer, parent: context}
      record: import(context)
    clCreateFromGLTexture:
      export: 1.2
      takes: cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint miplevel,
        cl_GLuint texture, $error
      creates: {kind: image, parent: context}
      record: import(context)
    clCreateFromGLTexture2D: {like: clCreateFromGLTexture, export: 1.0}
    clCreateFromGLTexture3D: {like: clCreateFromGLTexture, export: 1.0}
    clCreateFromGLRenderbuffer:
      like: clCreateFromGLTexture
      export: 1.0
      takes: cl_context context, cl_mem_flags flags, cl_GLuint renderbuffer, $error
    clGetGLObjectInfo:
      export: 1.0
      takes: cl_mem memobj, cl_gl_object_type *gl_object_type, cl_GLuint *gl_object_name
    clGetGLTextureInfo:
      export: 1.0
      takes: cl_mem memobj, cl_gl_texture_info param_name, $answer
    clEnqueueAcquireGLObjects:
      export: 1.0
      takes: $handover
      command: ACQUIRE_GL_OBJECTS
      unseen: command_queue
    clEnqueueReleaseGLObjects: {export: 1.0, takes: $handover, command: RELEASE_GL_OBJECTS}
  cl_khr_gl_event:
    clCreateEventFromGLsyncKHR:
      export: 1.1
      takes: cl_context context, cl_GLsync sync, $error
      creates: {kind: event, parent: context}
      command: GL_FENCE_SYNC_OBJECT_KHR
      unseen: context
  cl_intel_sharing_format_query_gl:
    clGetSupportedGLTextureFormatsINTEL:
      takes: cl_context context, cl_mem_flags flags, cl_mem_object_type image_type,
        cl_uint num_entries, cl_GLenum gl_formats[num_entries -> num_texture_formats],
        cl_uint *num_texture_formats

  cl_khr_egl_image:
    clCreateFromEGLImageKHR:
      export: 1.0
      takes: cl_context context, CLeglDisplayKHR egldisplay, CLeglImageKHR eglimage,
        cl_mem_flags flags, const cl_egl_image_properties_khr properties[], $error
      creates: {kind: image, parent: context}
      record: import(context)
    clEnqueueAcquireEGLObjectsKHR:
      export: 1.0
      takes: $handover
      command: ACQUIRE_EGL_OBJECTS_KHR
      unseen: command_queue
    clEnqueueReleaseEGLObjectsKHR: {export: 1.0, takes: $handover, command: RELEASE_EGL_OBJECTS_KHR}
  cl_khr_egl_event:
    clCreateEventFromEGLSyncKHR:
      export: 1.0
      takes: cl_context context, CLeglSyncKHR sync, CLeglDisplayKHR display, $error
      creates: {kind: event, parent: context}
      command: EGL_FENCE_SYNC_OBJECT_KHR
      unseen: context

  # Surfaces and formats are plain pointers here, so that the build needs no libva.
  cl_intel_va_api_media_sharing:
    clGetDeviceIDsFromVA_APIMediaAdapterINTEL:
      takes: cl_platform_id platform, cl_va_api_device_source_intel media_adapter_type,
        void *media_adapter, cl_va_api_device_set_intel media_adapter_set, $found
      finds: {kind: device, into: devices, parent: platform}
    clCreateFromVA_APIMediaSurfaceINTEL:
      takes: cl_context context, cl_mem_flags flags, void *surface, cl_uint plane, $error
      creates: {kind: image, parent: context}
      record: import(context)
    clEnqueueAcquireVA_APIMediaSurfacesINTEL:
      takes: $handover
      command: ACQUIRE_VA_API_MEDIA_SURFACES_INTEL
      unseen: command_queue
    clEnqueueReleaseVA_APIMediaSurfacesINTEL:
      takes: $handover
      command: RELEASE_VA_API_MEDIA_SURFACES_INTEL
  cl_intel_sharing_format_query_va_api:
    clGetSupportedVA_APIMediaSurfaceFormatsINTEL:
      takes: cl_context context, cl_mem_flags flags, cl_mem_object_type image_type, cl_uint plane,
        cl_uint num_entries, void *va_api_formats, cl_uint *num_surface_formats

  cl_khr_external_memory:
    clEnqueueAcquireExternalMemObjectsKHR:
      takes: $queue, cl_uint num_mem_objects, const cl_mem mem_objects[num_mem_objects], $events
      command: ACQUIRE_EXTERNAL_MEM_OBJECTS_KHR
      unseen: command_queue
    clEnqueueReleaseExternalMemObjectsKHR:
      like: clEnqueueAcquireExternalMemObjectsKHR
      command: RELEASE_EXTERNAL_MEM_OBJECTS_KHR
  cl_arm_import_memory:
    clImportMemoryARM:
      takes: cl_context context, cl_mem_flags flags, const cl_import_properties_arm properties[],
        void *memory, size_t size, $error
      creates: {kind: buffer, parent: context}
      record: import(context)
      unseen: context
  cl_img_use_gralloc_ptr:
    clEnqueueAcquireGrallocObjectsIMG:
      takes: $handover
      command: ACQUIRE_GRALLOC_OBJECTS_IMG
      unseen: command_queue
    clEnqueueReleaseGrallocObjectsIMG: {takes: $handover, command: RELEASE_GRALLOC_OBJECTS_IMG}
