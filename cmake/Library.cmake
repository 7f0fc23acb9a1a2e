# libcltrack.so, and the folder in which it stands in for the loader.

# The public headers alone, which is all that an observer plug-in needs.
add_library(cltrack_api INTERFACE)
add_library(cltrack::headers ALIAS cltrack_api)
set_target_properties(cltrack_api PROPERTIES EXPORT_NAME headers)
target_include_directories(cltrack_api INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<BUILD_INTERFACE:${CLTRACK_GENERATED}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(cltrack_api INTERFACE "$<BUILD_INTERFACE:cltrack_headers>")
add_dependencies(cltrack_api cltrack_generate)

set(library_parts model core observers registry intercept objects)
list(TRANSFORM library_parts REPLACE ".+" "$<TARGET_OBJECTS:cltrack_\\0>"
     OUTPUT_VARIABLE library_objects)
add_library(cltrack SHARED ${library_objects})
add_library(cltrack::cltrack ALIAS cltrack)
target_link_libraries(cltrack INTERFACE cltrack_api PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(cltrack PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LIBRARY_OUTPUT_DIRECTORY "${CLTRACK_BUILD_LIBDIR}")
# nodelete: the registry and the exit handler outlive a loader that is closed. Bsymbolic: our own
# cl* calls reach our own exports, even where a loader comes first in the search order.
target_link_options(cltrack PRIVATE -Wl,-z,nodelete -Wl,-Bsymbolic-functions)
target_link_options(cltrack PRIVATE "-Wl,--version-script=${CLTRACK_GENERATED}/libcltrack.map")
set_target_properties(cltrack PROPERTIES LINK_DEPENDS "${CLTRACK_GENERATED}/libcltrack.map")

file(MAKE_DIRECTORY "${CLTRACK_BUILD_MODULEDIR}/loader")
# Its own name is there too, so that under the command a program linked to another installation
# still has one registry.
foreach(name libOpenCL.so libOpenCL.so.1 libcltrack.so.${PROJECT_VERSION_MAJOR})
  file(CREATE_LINK "../../libcltrack.so.${PROJECT_VERSION_MAJOR}"
       "${CLTRACK_BUILD_MODULEDIR}/loader/${name}" SYMBOLIC)
endforeach()
