find_path(FRAGPLAY_SPIRV_HEADERS spirv/unified1/spirv.hpp REQUIRED)

fragplay_layer(spirv SOURCES editor.cpp module.cpp prune.cpp spirv_cross_workarounds.cpp)
target_include_directories(fragplay_spirv SYSTEM PUBLIC ${FRAGPLAY_SPIRV_HEADERS})
# For spv::HasResultAndType.
target_compile_definitions(fragplay_spirv PRIVATE SPV_ENABLE_UTILITY_CODE)
