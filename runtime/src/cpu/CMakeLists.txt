# LLVM's own CMake package would need every library that its static build links.
find_program(FRAGPLAY_LLVM_CONFIG NAMES llvm-config-19 llvm-config REQUIRED DOC "llvm-config of LLVM 19 or later")
function(fragplay_query_llvm result)
    execute_process(COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${FRAGPLAY_LLVM_CONFIG} ${ARGN}
        OUTPUT_VARIABLE output ERROR_QUIET)
    separate_arguments(output UNIX_COMMAND "${output}")
    set(${result} ${output} PARENT_SCOPE)
endfunction()
fragplay_query_llvm(llvm_includedir --includedir)
fragplay_query_llvm(llvm_libfiles --link-shared --libfiles)
if(NOT llvm_libfiles)
    message(FATAL_ERROR "${FRAGPLAY_LLVM_CONFIG} reports no shared LLVM library")
endif()
# Debian reports a link in a private directory. With that as a run path, dpkg-shlibdeps would miss the dependency.
file(REAL_PATH ${llvm_libfiles} llvm_libfiles)
find_package(TBB REQUIRED)
pkg_check_modules(Imath REQUIRED IMPORTED_TARGET Imath)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
set(cpu_libraries fragplay_platform fragplay_spirv TBB::tbb PkgConfig::Imath PkgConfig::xxhash)

fragplay_module(cpu
    SOURCES
        ir/builder.cpp ir/evaluate.cpp ir/exact_rewrites.cpp ir/expression.cpp ir/fold.cpp ir/ir.cpp
        library/builtins.cpp library/math.cpp library/matrix.cpp library/sampling.cpp
        front/notes.cpp front/operations.cpp front/spirv.cpp front/translate.cpp front/usage.cpp front/variables.cpp
        passes/divergence.cpp passes/estimate.cpp passes/hoisting.cpp passes/optimise.cpp passes/prune.cpp
        passes/schedule.cpp
        back/code_cache.cpp back/code_generator.cpp back/emit.cpp back/emit_values.cpp back/frame_program.cpp
        back/instruction_order.cpp back/instructions.cpp
        back/machine_code.cpp back/plan.cpp back/quadruples.cpp back/target.cpp
        run/block.cpp run/launch.cpp run/program.cpp run/surface.cpp run/texture.cpp run/tracer.cpp
        run/watchdog.cpp run/workers.cpp
        cpu_engine.cpp
    LIBRARIES ${cpu_libraries} ${llvm_libfiles})
target_include_directories(fragplay_cpu SYSTEM PRIVATE ${llvm_includedir})

# Its object files, for the unit tests of its passes.
add_library(fragplay_cpu_internals INTERFACE)
target_sources(fragplay_cpu_internals INTERFACE $<TARGET_OBJECTS:fragplay_cpu>)
target_link_libraries(fragplay_cpu_internals INTERFACE ${cpu_libraries} ${llvm_libfiles})

# The same module for scripts/package, with LLVM linked in and hidden: a shared copy could clash with a GL driver's.
fragplay_query_llvm(llvm_archives --link-static --libfiles --system-libs orcjit native passes)
add_library(fragplay_cpu_standalone MODULE EXCLUDE_FROM_ALL $<TARGET_OBJECTS:fragplay_cpu>)
target_link_libraries(fragplay_cpu_standalone PRIVATE fragplay fmt::fmt ${cpu_libraries} ${llvm_archives})
target_link_options(fragplay_cpu_standalone PRIVATE
    LINKER:--as-needed,--no-undefined,--gc-sections LINKER:--exclude-libs,ALL)
set_target_properties(fragplay_cpu_standalone PROPERTIES
    PREFIX "" OUTPUT_NAME cpu LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/standalone)
