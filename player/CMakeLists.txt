find_package(CLI11 REQUIRED)
find_package(glfw3 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(lsp)
add_subdirectory(window)

add_executable(fragplay_player
    cli/command.cpp
    cli/hints.cpp
    cli/json_text.cpp
    cli/parser.cpp
    cli/reference.cpp
    commands/batch.cpp
    commands/bench.cpp
    commands/check.cpp
    commands/commands.cpp
    commands/compare.cpp
    commands/convert.cpp
    commands/devices.cpp
    commands/encoding_options.cpp
    commands/examples.cpp
    commands/export_page.cpp
    commands/fetch.cpp
    commands/filter.cpp
    commands/image_renderer.cpp
    commands/keyframe_options.cpp
    commands/lsp.cpp
    commands/manual.cpp
    commands/play.cpp
    commands/probe.cpp
    commands/media_options.cpp
    commands/progress_meter.cpp
    commands/record_options.cpp
    commands/render.cpp
    commands/shared_options.cpp
    commands/source_options.cpp
    main.cpp
    platform/desktop.cpp
    platform/interrupt.cpp
)
fragplay_platform_sources(fragplay_player platform/conventions platform/process platform/terminal)
if(WIN32)
    target_sources(fragplay_player PRIVATE platform/fragplay.rc)
    set_source_files_properties(platform/fragplay.rc PROPERTIES
        OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/platform/fragplay.manifest)
endif()
fragplay_isolate_windows_headers(platform/desktop.cpp)
fragplay_compile_settings(fragplay_player)
target_include_directories(fragplay_player PRIVATE .)
target_link_libraries(fragplay_player PRIVATE fragplay fragplay_window CLI11::CLI11 glfw nlohmann_json::nlohmann_json
    PkgConfig::libuv fragplay_lsp)
target_link_options(fragplay_player PRIVATE LINKER:--as-needed)
set_target_properties(fragplay_player PROPERTIES OUTPUT_NAME fragplay RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(fragplay_player PRIVATE FRAGPLAY_CPU_ENGINE=$<BOOL:${FRAGPLAY_CPU_ENGINE}>)
set_source_files_properties(cli/parser.cpp PROPERTIES COMPILE_DEFINITIONS FRAGPLAY_VERSION="${PROJECT_VERSION}"
    COMPILE_OPTIONS -O0)

get_property(modules GLOBAL PROPERTY FRAGPLAY_MODULES)
add_dependencies(fragplay_player fragplay ${modules})
