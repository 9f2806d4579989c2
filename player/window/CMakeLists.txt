# Debian describes Dear ImGui to pkg-config, and conda-forge to CMake.
find_package(imgui CONFIG QUIET)
if(imgui_DIR AND NOT TARGET imgui::imgui)
    # The package exists, but requires the development files of back ends that are not used here, such as Vulkan's.
    find_library(FRAGPLAY_IMGUI_LIBRARY imgui REQUIRED)
    find_path(FRAGPLAY_IMGUI_HEADERS imgui.h REQUIRED)
    add_library(imgui::imgui UNKNOWN IMPORTED GLOBAL)
    set_target_properties(imgui::imgui PROPERTIES
        IMPORTED_LOCATION ${FRAGPLAY_IMGUI_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${FRAGPLAY_IMGUI_HEADERS})
elseif(NOT TARGET imgui::imgui)
    pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)
    add_library(imgui::imgui ALIAS PkgConfig::imgui)
endif()

# The document model needs no window, so unit tests link it alone.
add_library(fragplay_documents STATIC
    document/autosave.cpp
    document/changes.cpp
    document/code_tabs.cpp
    document/document.cpp
    document/draft_state.cpp
    document/drafts.cpp
    document/source.cpp
    document/text.cpp
    document/text_file.cpp
)
fragplay_compile_settings(fragplay_documents)
target_include_directories(fragplay_documents PUBLIC .. ${PROJECT_SOURCE_DIR}/runtime/include)
target_link_libraries(fragplay_documents PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

add_library(fragplay_window OBJECT
    actions.cpp
    application.cpp
    document/builder.cpp
    document/edits.cpp
    document/exporter.cpp
    document/history.cpp
    document/record_form.cpp
    document/thumbnail_cache.cpp
    document/trace_outline.cpp
    document/tuning.cpp
    document/workspace.cpp
    keyframing.cpp
    playback/picture.cpp
    playback/playback.cpp
    playback/playback_controller.cpp
    playback/readout.cpp
    playback/renderer_pair.cpp
    playback/resolution.cpp
    playback/speaker.cpp
    playback/transport.cpp
    player.cpp
    shortcuts.cpp
    system/context_pool.cpp
    system/keys.cpp
    system/subcommand.cpp
    system/threads.cpp
    system/window.cpp
    ui/backend.cpp
    ui/bars.cpp
    ui/bindings_panel.cpp
    ui/channel_picker.cpp
    ui/editor_panel.cpp
    ui/file_dialog.cpp
    ui/gallery.cpp
    ui/help.cpp
    ui/highlighting.cpp
    ui/inspect_panel.cpp
    ui/interface.cpp
    ui/keyframe_tracks.cpp
    ui/notices.cpp
    ui/passes_panel.cpp
    ui/pixel_overlay.cpp
    ui/plot.cpp
    ui/presenter_notes.cpp
    ui/probe_panel.cpp
    ui/record_panel.cpp
    ui/regions.cpp
    ui/stage.cpp
    ui/theme.cpp
    ui/timeline.cpp
    ui/values_panel.cpp
    ui/widgets.cpp
)
fragplay_compile_settings(fragplay_window)
target_include_directories(fragplay_window PRIVATE ..)
target_compile_definitions(fragplay_window PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(fragplay_window PRIVATE fragplay fragplay_documents fragplay_glad imgui::imgui glfw
    PkgConfig::libuv ${CMAKE_DL_LIBS})
fragplay_isolate_windows_headers(system/subcommand.cpp)
add_subdirectory(editor)

function(fragplay_embed_font name file)
    fragplay_find_font(FRAGPLAY_${name} ${file})
    fragplay_embed_file(fragplay_window ${name} ${FRAGPLAY_${name}})
endfunction()
fragplay_embed_font(text_font Inter-Regular.otf)
fragplay_embed_font(strong_font Inter-SemiBold.otf)
fragplay_embed_font(mono_font JetBrainsMono-Regular.ttf)
fragplay_embed_font(icon_font MaterialIcons-Regular.ttf)
