pkg_check_modules(libuv REQUIRED IMPORTED_TARGET GLOBAL libuv>=1.41)
fragplay_layer(platform
    SOURCES encoding.cpp event_loop.cpp file_lock.cpp file_system.cpp file_watcher.cpp files.cpp module.cpp process.cpp
        task.cpp
    LIBRARIES PkgConfig::libuv ${CMAKE_DL_LIBS})
fragplay_platform_sources(fragplay_platform camera encoding file_system gl_context gpu local_time system)
fragplay_isolate_windows_headers(event_loop.cpp file_watcher.cpp module.cpp process.cpp)
target_compile_definitions(fragplay_platform PRIVATE FRAGPLAY_MODULE_SUFFIX="${CMAKE_SHARED_MODULE_SUFFIX}")

if(WIN32)
    target_link_libraries(fragplay_platform PRIVATE opengl32)
else()
    find_path(FRAGPLAY_EGL_HEADERS EGL/egl.h REQUIRED)
    target_include_directories(fragplay_platform SYSTEM PRIVATE ${FRAGPLAY_EGL_HEADERS})
    # glibc has iconv built in, but a prefix with GNU libiconv, such as a conda environment, puts that header first.
    find_library(FRAGPLAY_ICONV_LIBRARY iconv)
    if(FRAGPLAY_ICONV_LIBRARY)
        target_link_libraries(fragplay_platform PRIVATE ${FRAGPLAY_ICONV_LIBRARY})
    endif()
endif()
