find_package(nlohmann_json REQUIRED)
fragplay_layer(site SOURCES address.cpp api.cpp cache.cpp downloads.cpp http.cpp LIBRARIES nlohmann_json::nlohmann_json)

if(FRAGPLAY_NETWORK)
    find_package(CURL 7.85 REQUIRED)
    fragplay_module(http SOURCES curl_http.cpp LIBRARIES CURL::libcurl)
    target_compile_definitions(fragplay_http PRIVATE FRAGPLAY_VERSION="${PROJECT_VERSION}")
endif()
set_source_files_properties(http.cpp PROPERTIES COMPILE_DEFINITIONS FRAGPLAY_NETWORK=$<BOOL:${FRAGPLAY_NETWORK}>)
