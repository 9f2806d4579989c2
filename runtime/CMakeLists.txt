add_library(fragplay SHARED)
fragplay_compile_settings(fragplay)
target_include_directories(fragplay INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set(export_list ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(NOT WIN32)
    target_link_options(fragplay PRIVATE
        LINKER:--version-script=${export_list} LINKER:-Bsymbolic-functions LINKER:--as-needed)
endif()
if(NOT FRAGPLAY_FUZZERS)
    target_link_options(fragplay PRIVATE LINKER:--no-undefined)
endif()
set_target_properties(fragplay PROPERTIES LINK_DEPENDS ${export_list}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    BUILD_WITH_INSTALL_RPATH ON LIBRARY_OUTPUT_DIRECTORY ${fragplay_library_directory})

# The object files of every layer. The library is made of them, and so are the tests, which need its internals.
add_library(fragplay_layers INTERFACE)
target_link_libraries(fragplay PRIVATE $<BUILD_INTERFACE:fragplay_layers>)

# From the bottom up: a layer uses only those before it.
foreach(layer base platform text spirv glsl project site pixels media examples source playback gl engines language record comparison web)
    add_subdirectory(src/${layer})
endforeach()
if(FRAGPLAY_CPU_ENGINE)
    add_subdirectory(src/cpu)
endif()

# What a host links. The modules link the library, so it cannot itself wait for them to be built.
add_library(fragplay_with_modules INTERFACE)
target_link_libraries(fragplay_with_modules INTERFACE fragplay)
get_property(modules GLOBAL PROPERTY FRAGPLAY_MODULES)
add_dependencies(fragplay_with_modules fragplay ${modules})
add_library(fragplay::fragplay ALIAS fragplay_with_modules)
