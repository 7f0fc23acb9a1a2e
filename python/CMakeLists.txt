# Installs the pytest plug-in, with the entry point by which pytest finds it.

set(CLTRACK_PYTHONDIR "" CACHE STRING
    "Where the pytest plug-in goes in the prefix; by default, where Python looks there")

set(information "${CMAKE_CURRENT_BINARY_DIR}/pytest_cltrack-${PROJECT_VERSION}.dist-info")
file(WRITE "${information}/METADATA"
     "Metadata-Version: 2.1\nName: pytest-cltrack\nVersion: ${PROJECT_VERSION}\n")
file(WRITE "${information}/entry_points.txt" "[pytest11]\ncltrack = pytest_cltrack.plugin\n")

# The prefix is known only when installing.
configure_file(install.cmake.in install.cmake @ONLY)
install(SCRIPT "${CMAKE_CURRENT_BINARY_DIR}/install.cmake")
