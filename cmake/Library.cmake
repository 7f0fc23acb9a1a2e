# libcltrack.so, and the folder in which it stands in for the loader.

add_library(cltrack SHARED)
add_library(cltrack::cltrack ALIAS cltrack)
foreach(part model core observers registry intercept objects)
  if(TARGET cltrack_${part})
    target_sources(cltrack PRIVATE $<TARGET_OBJECTS:cltrack_${part}>)
  endif()
endforeach()
target_link_libraries(cltrack PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(cltrack INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<BUILD_INTERFACE:${CLTRACK_GENERATED}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
set_target_properties(cltrack PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LIBRARY_OUTPUT_DIRECTORY "${CLTRACK_BUILD_LIBDIR}")
# nodelete: the registry and the exit handler outlive a loader that is closed. Bsymbolic: our own
# cl* calls reach our own exports, even where a loader comes first in the search order.
target_link_options(cltrack PRIVATE -Wl,-z,nodelete -Wl,-Bsymbolic-functions)
if(EXISTS "${PROJECT_SOURCE_DIR}/model/templates/libcltrack.map.j2")
  target_link_options(cltrack PRIVATE "-Wl,--version-script=${CLTRACK_GENERATED}/libcltrack.map")
  set_target_properties(cltrack PROPERTIES LINK_DEPENDS "${CLTRACK_GENERATED}/libcltrack.map")
endif()

file(MAKE_DIRECTORY "${CLTRACK_BUILD_MODULEDIR}/loader")
foreach(name libOpenCL.so libOpenCL.so.1)
  file(CREATE_LINK "../../libcltrack.so.${PROJECT_VERSION_MAJOR}"
       "${CLTRACK_BUILD_MODULEDIR}/loader/${name}" SYMBOLIC)
endforeach()
