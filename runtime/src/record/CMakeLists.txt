find_package(JPEG REQUIRED)
pkg_check_modules(record_libraries REQUIRED IMPORTED_TARGET GLOBAL libdeflate libisal libwebp libwebpmux OpenEXR>=3.1.3)
fragplay_layer(record
    SOURCES
        checksum.cpp
        contact_sheet.cpp
        encoder_process.cpp
        encoders.cpp
        encoding.cpp
        existing_frames.cpp
        exr_writer.cpp
        ffmpeg_command.cpp
        filter.cpp
        filter_channels.cpp
        filter_inputs.cpp
        fingerprint.cpp
        frame_delays.cpp
        frame_sampler.cpp
        frame_stamp.cpp
        gif_controls.cpp
        gif_frame.cpp
        input_files.cpp
        jpeg_writer.cpp
        loop.cpp
        matroska_stream.cpp
        options.cpp
        output.cpp
        output_renderer.cpp
        palette.cpp
        panorama.cpp
        picture_sink.cpp
        ping_pong_sink.cpp
        plan.cpp
        png_writer.cpp
        raw_sink.cpp
        record.cpp
        sampling_plan.cpp
        sequenced_renderer.cpp
        sound.cpp
        strip_queue.cpp
        sweep.cpp
        video_shard.cpp
        video_sink.cpp
        video_spec.cpp
        webp_sink.cpp
        yuv_frame.cpp
    LIBRARIES JPEG::JPEG PkgConfig::record_libraries fragplay_stb)
set_source_files_properties(fingerprint.cpp PROPERTIES COMPILE_DEFINITIONS FRAGPLAY_VERSION="${PROJECT_VERSION}")
# Their loops are written for the vectoriser.
set_source_files_properties(exr_writer.cpp gif_frame.cpp palette.cpp
    PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math;-ffp-contract=off")
