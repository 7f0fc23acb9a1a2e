# find_package(cltrack) gives:
#   cltrack::cltrack  the library, to link in place of the OpenCL loader
#   cltrack::static   the same as a static library
#   cltrack::headers  its headers alone, for observer plug-ins
#   cltrack::command  the cltrack command, unless it was built with CLTRACK_TOOLS off
# and the functions of cltrackTesting.cmake.

if(NOT TARGET cltrack::cltrack)
  include("${CMAKE_CURRENT_LIST_DIR}/cltrackTargets.cmake")
  find_path(CLTRACK_OPENCL_INCLUDE CL/cl.h HINTS "${OpenCL_INCLUDE_DIR}"
            DOC "Folder that holds the Khronos CL/ headers")
  if(CLTRACK_OPENCL_INCLUDE)
    set_property(TARGET cltrack::headers APPEND PROPERTY
                 INTERFACE_INCLUDE_DIRECTORIES "${CLTRACK_OPENCL_INCLUDE}")
  endif()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/cltrackTesting.cmake")
