find_package(spirv_cross_core REQUIRED)
find_package(spirv_cross_glsl REQUIRED)

fragplay_layer(gl
    SOURCES
        borrowed_context.cpp compute_lowering.cpp constant_tables.cpp context.cpp else_if_chains.cpp gl_engine.cpp
        llvmpipe_workarounds.cpp owned_context.cpp pass_analysis.cpp pass_program.cpp pipeline_choice.cpp pixel_kernels.cpp
        program.cpp readback.cpp screen.cpp texture.cpp translate.cpp work_queue.cpp
    LIBRARIES fragplay_glad fragplay_spirv spirv-cross-glsl spirv-cross-core)
