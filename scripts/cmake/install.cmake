# cmake --install, find_package(fragplay) and the Debian package.

include(CMakePackageConfigHelpers)

get_property(modules GLOBAL PROPERTY FRAGPLAY_MODULES)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/fragplay)

install(TARGETS fragplay EXPORT fragplay)
# Beside the library, which on Windows is beside the program.
if(WIN32)
    install(TARGETS ${modules} DESTINATION ${CMAKE_INSTALL_BINDIR}/fragplay)
else()
    install(TARGETS ${modules} DESTINATION ${CMAKE_INSTALL_LIBDIR}/fragplay)
endif()
install(DIRECTORY runtime/include/ TYPE INCLUDE)
# The library is shared and its headers name no other, so the exported target is the whole package.
install(EXPORT fragplay NAMESPACE fragplay:: FILE fragplay-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(fragplay-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/fragplay-config-version.cmake DESTINATION ${package_folder})
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
# The notices of the code and fonts that are built in, as Debian has them.
foreach(package fonts-dejavu-core fonts-inter fonts-jetbrains-mono fonts-material-design-icons-iconfont glslang-dev
        libcli11-dev libimgui-dev libspirv-cross-c-shared-dev libstb-dev nlohmann-json3-dev python3-glad spirv-tools)
    file(REAL_PATH /usr/share/doc/${package}/copyright notice)
    install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/third-party RENAME ${package} OPTIONAL)
endforeach()
# The manual links to the examples.
install(DIRECTORY docs examples TYPE DOC PATTERN thumbnails EXCLUDE)

if(WIN32)
    if(FRAGPLAY_PLAYER)
        install(TARGETS fragplay_player)
    endif()
    return()
endif()

if(FRAGPLAY_PLAYER)
    file(RELATIVE_PATH libraries /${CMAKE_INSTALL_BINDIR} /${CMAKE_INSTALL_LIBDIR})
    # One path serves the build folder too. To change it at install, CMake would pad it with an empty entry, and the
    # loader would then look for libraries in the current folder, which may be a downloaded shader's.
    set_target_properties(fragplay_player PROPERTIES
        INSTALL_RPATH "$ORIGIN/${libraries};$ORIGIN/lib" BUILD_WITH_INSTALL_RPATH ON)
    install(TARGETS fragplay_player)

    set(manual ${PROJECT_BINARY_DIR}/manual)
    file(MAKE_DIRECTORY ${manual})
    add_custom_command(OUTPUT ${manual}/fragplay.1 ${manual}/fragplay ${manual}/_fragplay ${manual}/fragplay.fish
        COMMAND fragplay_player manual > fragplay.1
        COMMAND fragplay_player manual --completions bash > fragplay
        COMMAND fragplay_player manual --completions zsh > _fragplay
        COMMAND fragplay_player manual --completions fish > fragplay.fish
        DEPENDS fragplay_player WORKING_DIRECTORY ${manual})
    add_custom_target(fragplay_manual ALL DEPENDS ${manual}/fragplay.1)
    install(FILES ${manual}/fragplay.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${manual}/fragplay DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    # zsh looks in the first under /usr, and in the second under /usr/local.
    foreach(folder vendor-completions site-functions)
        install(FILES ${manual}/_fragplay DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder})
    endforeach()
    install(FILES ${manual}/fragplay.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The fragplay developers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# These are loaded or started at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ffmpeg, libegl1, libgl1, libgl1-mesa-dri")
include(CPack)
