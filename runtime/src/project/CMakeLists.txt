find_package(nlohmann_json REQUIRED)
find_package(spirv_cross_core REQUIRED)
find_package(spirv_cross_glsl REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)

fragplay_layer(project
    SOURCES
        dialects/bonzomatic.cpp
        dialects/declared_inputs.cpp
        dialects/dialects.cpp
        dialects/folder_layouts.cpp
        dialects/generated_code.cpp
        dialects/ghostty.cpp
        dialects/glsl_viewer.cpp
        dialects/isf.cpp
        dialects/isf_header.cpp
        dialects/isf_vertex.cpp
        dialects/kodelife.cpp
        dialects/pass_files.cpp
        dialects/sandbox.cpp
        dialects/shader_studio.cpp
        dialects/shady.cpp
        dialects/survey.cpp
        dialects/twigl.cpp
        dialects/vscode.cpp
        dialects/vscode_keyboard.cpp
        dialects/vscode_uniform.cpp
        bindings.cpp
        conditionals.cpp
        directives.cpp
        forms.cpp
        inputs.cpp
        json.cpp
        manifest_keyframes.cpp
        manifest_reader.cpp
        manifest_writer.cpp
        missing_bindings.cpp
        names.cpp
        passes.cpp
        presets.cpp
        save.cpp
        saved_text.cpp
        shadertoy_code.cpp
        shadertoy_export.cpp
        site_format.cpp
        site_json_reader.cpp
        site_json_writer.cpp
        size_expression.cpp
        source_bytes.cpp
        source_files.cpp
        stock_media.cpp
        zip.cpp
    LIBRARIES fragplay_spirv nlohmann_json::nlohmann_json PkgConfig::libzip spirv-cross-glsl spirv-cross-core)
fragplay_embed_file(fragplay_project twigl_helpers dialects/twigl_helpers.glsl)
