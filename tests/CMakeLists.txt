find_package(GTest REQUIRED)
pkg_check_modules(spirv_validator REQUIRED IMPORTED_TARGET SPIRV-Tools)
option(FRAGPLAY_TESTS_HAVE_FFMPEG "Run the unit tests that need ffmpeg" ON)

# Links the library's object files into a program, which can then call its internals. The modules bind to the program's
# copy of the public API, and are found beside it.
function(fragplay_link_internals target)
    target_link_libraries(${target} PRIVATE fragplay_layers)
    target_link_options(${target} PRIVATE LINKER:--as-needed)
    set_target_properties(${target} PROPERTIES ENABLE_EXPORTS ON)
    add_dependencies(${target} fragplay_with_modules)
endfunction()

if(WIN32)
    set(other_system linux)
    add_executable(windows_helper windows/helper.cpp)
    fragplay_compile_settings(windows_helper)
    target_link_options(windows_helper PRIVATE -municode -static)
else()
    set(other_system windows)
    file(CREATE_LINK ../lib/fragplay ${CMAKE_CURRENT_BINARY_DIR}/fragplay SYMBOLIC)
endif()

# Each folder of unit/ is one test program against the library, its internals included.
file(GLOB unit_folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
if(NOT FRAGPLAY_CPU_ENGINE)
    list(REMOVE_ITEM unit_folders cpu)
    add_test(NAME unit.cpu COMMAND ${CMAKE_COMMAND} -E echo "this build has no CPU engine")
    set_tests_properties(unit.cpu PROPERTIES SKIP_REGULAR_EXPRESSION .)
endif()
if(NOT FRAGPLAY_PLAYER)
    list(REMOVE_ITEM unit_folders documents editor)
endif()
list(FILTER unit_folders EXCLUDE REGEX "\\.hpp$")
foreach(folder ${unit_folders})
    file(GLOB sources CONFIGURE_DEPENDS unit/${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "_${other_system}_test\\.cpp$")
    add_executable(test_${folder} ${sources})
    fragplay_compile_settings(test_${folder})
    fragplay_runtime_includes(test_${folder})
    target_include_directories(test_${folder} PRIVATE .)
    target_compile_definitions(test_${folder} PRIVATE FRAGPLAY_CPU_ENGINE=$<BOOL:${FRAGPLAY_CPU_ENGINE}>
        FRAGPLAY_TESTS_HAVE_FFMPEG=$<BOOL:${FRAGPLAY_TESTS_HAVE_FFMPEG}>)
    # Optimising tests costs more time than it saves.
    target_compile_options(test_${folder} PRIVATE -O0)
    fragplay_link_internals(test_${folder})
    target_link_libraries(test_${folder} PRIVATE GTest::gmock GTest::gtest_main PkgConfig::spirv_validator)
    add_test(NAME unit.${folder} COMMAND test_${folder})
    set_tests_properties(unit.${folder} PROPERTIES ENVIRONMENT XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)
endforeach()

target_link_libraries(test_playback PRIVATE fragplay_glad)
if(FRAGPLAY_CPU_ENGINE)
    target_link_libraries(test_cpu PRIVATE fragplay_cpu_internals)
endif()
if(NOT FRAGPLAY_PLAYER)
    # The rest tests the program.
    return()
endif()
target_link_libraries(test_documents PRIVATE fragplay_documents)
target_link_libraries(test_editor PRIVATE fragplay_text_buffer)

if(WIN32)
    # The rest needs Linux. scripts/windows/test runs the command-line tests there, against wine.
    return()
endif()

# Each file of cli/ uses the program as a person would.
file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(script ${cli_tests})
    get_filename_component(name ${script} NAME_WE)
    string(REPLACE "test_" "cli." name ${name})
    add_test(NAME ${name} COMMAND /usr/bin/python3 -B -m pytest -q -p no:cacheprovider ${script})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT
        "FRAGPLAY=${PROJECT_BINARY_DIR}/fragplay;FRAGPLAY_TESTS_WITHOUT=$<$<NOT:$<BOOL:${FRAGPLAY_CPU_ENGINE}>>:cpu>")
endforeach()

file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.cpp)
foreach(source ${fuzzers})
    get_filename_component(name ${source} NAME_WE)
    if(FRAGPLAY_FUZZERS)
        add_executable(${name} ${source})
        fragplay_link_internals(${name})
        target_link_libraries(${name} PRIVATE -fsanitize=fuzzer)
    else()
        # Compiled all the same, so that they keep up with the code.
        add_library(${name} OBJECT ${source})
        target_compile_options(${name} PRIVATE -O0)
    endif()
    fragplay_compile_settings(${name})
    fragplay_runtime_includes(${name})
endforeach()

target_link_libraries(fuzz_draft_state PRIVATE fragplay_documents)
