pkg_check_modules(media_libraries REQUIRED IMPORTED_TARGET kissfft-float libdeflate libturbojpeg libwebp OpenEXR>=3.1.3)
find_path(FRAGPLAY_STB_HEADERS stb_image.h PATH_SUFFIXES stb REQUIRED)
add_library(fragplay_stb INTERFACE IMPORTED GLOBAL)
target_include_directories(fragplay_stb INTERFACE ${FRAGPLAY_STB_HEADERS})

fragplay_layer(media
    SOURCES
        analyser.cpp audio_device.cpp audio_streams.cpp channel_media.cpp cubemap.cpp decoded_audio.cpp exr.cpp
        failures.cpp ffmpeg.cpp footage.cpp frame_reader.cpp generated.cpp image_metadata.cpp jpeg.cpp locate.cpp
        media_files.cpp picture.cpp planar_frame.cpp probe.cpp scenery.cpp soundtrack.cpp stb_picture.cpp still.cpp
        test_images.cpp texel_ops.cpp thumbnails.cpp validation.cpp video.cpp volume.cpp webcam.cpp
    LIBRARIES PkgConfig::media_libraries fragplay_stb)
set_source_files_properties(audio_device.cpp PROPERTIES COMPILE_DEFINITIONS FRAGPLAY_AUDIO=$<BOOL:${FRAGPLAY_AUDIO}>)
# Its loops are written for the vectoriser.
set_source_files_properties(planar_frame.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math")
if(FRAGPLAY_FUZZERS)
    # stb copies zero bytes to a null pointer for an empty PNG chunk.
    set_source_files_properties(stb_picture.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=nonnull-attribute)
endif()

if(FRAGPLAY_AUDIO)
    find_package(SDL2 REQUIRED)
    fragplay_module(audio SOURCES sdl_audio.cpp LIBRARIES SDL2::SDL2)
endif()

add_executable(fragplay_bake_preset bake/blue_noise.cpp bake/font.cpp bake/main.cpp)
fragplay_compile_settings(fragplay_bake_preset)
fragplay_runtime_includes(fragplay_bake_preset)
target_link_libraries(fragplay_bake_preset PRIVATE PkgConfig::media_libraries fragplay_stb)
target_link_options(fragplay_bake_preset PRIVATE LINKER:--as-needed)
# In every build type: unoptimised, it runs for minutes under an emulator.
target_compile_options(fragplay_bake_preset PRIVATE -O2)

# Fused multiply-adds would make generated textures differ between processors.
target_compile_options(fragplay_bake_preset PRIVATE -ffp-contract=off)
target_compile_options(fragplay_media PRIVATE -ffp-contract=off)

fragplay_find_font(FRAGPLAY_PRESET_TEXT_FONT DejaVuSansMono.ttf)
fragplay_find_font(FRAGPLAY_PRESET_SYMBOL_FONT DejaVuSans.ttf)

function(fragplay_bake preset)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${preset}.deflate)
    add_custom_command(OUTPUT ${output} COMMAND fragplay_bake_preset ${output} ${preset} ${ARGN}
        DEPENDS fragplay_bake_preset ${ARGN} VERBATIM)
    string(MAKE_C_IDENTIFIER ${preset}_preset name)
    fragplay_embed_file(fragplay_media ${name} ${output})
endfunction()
fragplay_bake(blue-noise)
fragplay_bake(font ${FRAGPLAY_PRESET_TEXT_FONT} ${FRAGPLAY_PRESET_SYMBOL_FONT})
