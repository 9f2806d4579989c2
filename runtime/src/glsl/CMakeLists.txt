# Debian 12's glslang package uses these targets and does not look for them itself. Other builds of it need neither.
find_package(SPIRV-Tools QUIET)
find_package(SPIRV-Tools-opt QUIET)
find_package(glslang REQUIRED)
pkg_check_modules(Imath REQUIRED IMPORTED_TARGET Imath)

fragplay_layer(glsl
    SOURCES
        annotations.cpp
        arithmetic.cpp
        brackets.cpp
        choose_wrapper.cpp
        compile.cpp
        condition.cpp
        constant.cpp
        constant_builtins.cpp
        constant_folder.cpp
        constant_operations.cpp
        desktop_functions.cpp
        expression_folder.cpp
        hidden_constants.cpp
        line_table.cpp
        macros.cpp
        markers.cpp
        mend_globals.cpp
        mend_names.cpp
        messages.cpp
        operand_order.cpp
        outline.cpp
        parser.cpp
        pass_compiler.cpp
        pass_tunables.cpp
        preprocessor.cpp
        reachable.cpp
        semantics.cpp
        source.cpp
        tunable_declarations.cpp
        tunables.cpp
        tutorial_forms.cpp
        wrapper.cpp
    LIBRARIES fragplay_spirv glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits PkgConfig::Imath
)
