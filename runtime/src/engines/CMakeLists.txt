fragplay_layer(engines SOURCES open_engine.cpp)
target_compile_definitions(fragplay_engines PRIVATE FRAGPLAY_CPU_ENGINE=$<BOOL:${FRAGPLAY_CPU_ENGINE}>)
