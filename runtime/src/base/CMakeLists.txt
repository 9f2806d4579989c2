find_package(spdlog REQUIRED)
fragplay_layer(base SOURCES error.cpp log.cpp LIBRARIES spdlog::spdlog)
# spdlog may bundle a version of fmt other than ours.
set_source_files_properties(log.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
