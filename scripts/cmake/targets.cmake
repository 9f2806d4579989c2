# How fragplay's own targets are compiled.

if(WIN32)
    # Windows looks for a program's libraries beside it.
    set(fragplay_library_directory ${PROJECT_BINARY_DIR})
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
else()
    set(fragplay_library_directory ${PROJECT_BINARY_DIR}/lib)
endif()

function(fragplay_compile_settings target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON INSTALL_RPATH_USE_LINK_PATH ON)
    # Options are plain structs, of which a caller names only what differs.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
        -fno-semantic-interposition $<$<BOOL:${FRAGPLAY_WARNINGS_AS_ERRORS}>:-Werror>)
    if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        # GCC takes each included source file for a header, and with more to inline it misjudges moved variants.
        target_compile_options(${target} PRIVATE -Wno-subobject-linkage -Wno-maybe-uninitialized)
    endif()
    if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        # Elsewhere the compiler fuses multiplications with additions, which would change results.
        target_compile_options(${target} PRIVATE -ffp-contract=off)
    endif()
    if(FRAGPLAY_FUZZERS)
        target_compile_options(${target} PRIVATE -g -fsanitize=fuzzer-no-link,address,undefined
            -fno-sanitize-recover=undefined)
        target_link_options(${target} PRIVATE -fsanitize=address,undefined)
    endif()
    if(fmt_VERSION VERSION_GREATER_EQUAL 12.2)
        # From that version on, <fmt/core.h> declares fmt::format only on request.
        target_compile_definitions(${target} PRIVATE FMT_DEPRECATED_HEAVY_CORE)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX)
        # A unity build has more sections than an ordinary object file can hold.
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
        # The default stack of every thread, as on Linux.
        target_link_options(${target} PRIVATE LINKER:--stack,0x800000)
    endif()
    target_link_libraries(${target} PRIVATE fmt::fmt Threads::Threads)
endfunction()

# Keeps sources that include windows.h out of unity builds, where its macros would rename other files' identifiers.
function(fragplay_isolate_windows_headers)
    if(WIN32)
        set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
endfunction()

# For each STEM, adds STEM_linux.cpp or STEM_windows.cpp: fragplay_platform_sources(TARGET STEM...).
function(fragplay_platform_sources target)
    string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
    list(TRANSFORM ARGN APPEND _${system}.cpp OUTPUT_VARIABLE sources)
    target_sources(${target} PRIVATE ${sources})
    fragplay_isolate_windows_headers(${sources})
endfunction()

# Lets a target include the public headers and the runtime's own.
function(fragplay_runtime_includes target)
    target_include_directories(${target} PRIVATE ${fragplay_SOURCE_DIR}/runtime/include ${fragplay_SOURCE_DIR}/runtime/src)
endfunction()

# One folder of the runtime library: fragplay_layer(NAME SOURCES ... [LIBRARIES ...]) makes fragplay_NAME.
function(fragplay_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;LIBRARIES")
    add_library(fragplay_${name} OBJECT ${layer_SOURCES})
    fragplay_compile_settings(fragplay_${name})
    fragplay_runtime_includes(fragplay_${name})
    target_compile_definitions(fragplay_${name} PRIVATE $<$<PLATFORM_ID:Windows>:FRAGPLAY_BUILDING_DLL>)
    target_link_libraries(fragplay_${name} PRIVATE ${layer_LIBRARIES})
    target_link_libraries(fragplay_layers INTERFACE fragplay_${name})
    target_sources(fragplay_layers INTERFACE $<TARGET_OBJECTS:fragplay_${name}>)
endfunction()

# A part whose libraries are slow to load, opened on demand by platform/module.hpp:
# fragplay_module(NAME SOURCES ... [LIBRARIES ...]) makes the target fragplay_NAME and lib/fragplay/NAME.so.
function(fragplay_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module "" "" "SOURCES;LIBRARIES")
    add_library(fragplay_${name} MODULE ${module_SOURCES})
    fragplay_compile_settings(fragplay_${name})
    fragplay_runtime_includes(fragplay_${name})
    target_link_libraries(fragplay_${name} PRIVATE fragplay ${module_LIBRARIES})
    target_compile_definitions(fragplay_${name} PRIVATE $<$<PLATFORM_ID:Windows>:FRAGPLAY_BUILDING_DLL>)
    target_link_options(fragplay_${name} PRIVATE LINKER:--as-needed)
    set_target_properties(fragplay_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
        INSTALL_RPATH "$ORIGIN/.." BUILD_WITH_INSTALL_RPATH ON
        LIBRARY_OUTPUT_DIRECTORY ${fragplay_library_directory}/fragplay)
    set_property(GLOBAL APPEND PROPERTY FRAGPLAY_MODULES fragplay_${name})
endfunction()

# Finds a font of the build machine, also when cross-compiling, and caches its path in `variable`.
function(fragplay_find_font variable file_name)
    find_file(${variable} ${file_name} REQUIRED NO_CMAKE_FIND_ROOT_PATH
        PATHS /usr/share/fonts /usr/local/share/fonts
        PATH_SUFFIXES opentype/inter truetype/dejavu truetype/jetbrains-mono truetype/material-design-icons-iconfont
            dejavu inter OTF TTF)
endfunction()

# Builds a file into a target, which declares and calls `std::string_view fragplay::embedded::NAME();`.
function(fragplay_embed_file target name path)
    get_filename_component(path ${path} ABSOLUTE)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
    if(WIN32)
        set(enter_section [[.section .rdata,"dr"]])
        set(leave_section .text)
    else()
        set(enter_section ".pushsection .rodata")
        set(leave_section .popsection)
    endif()
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded.cpp.in ${source} @ONLY)
    set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES OBJECT_DEPENDS ${path})
    target_sources(${target} PRIVATE ${source})
endfunction()
