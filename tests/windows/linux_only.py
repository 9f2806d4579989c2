"""A pytest plugin that skips the tests of tests/cli that cannot run against the Windows program."""
import pytest

# For each reason, parts of test ids. A test that only needs ffmpeg or the CPU engine is usually skipped by the harness.
LINUX_ONLY_TESTS = {
    "it inspects the Linux build": ["test_architecture.py", "test_packaging.py"],
    "it needs the CPU engine": [
        "test_cpu_engine.py", "test_probe.py", "test_hovering_shows_the_value", "test_a_probe_shows_each_turn",
        "test_the_first_nan_is_marked", "test_an_endless_shader_leaves", "test_typing_on_leaves_an_endless_loop",
    ],
    "it needs ffmpeg": [
        "test_encoders.py", "test_video_input.py", "test_ctrl_c_", "test_a_missing_or_dying_ffmpeg",
        "test_memory_does_not_grow_with_the_length", "test_an_interrupted_filter", "test_devices_open_only_when",
        "test_the_recorder_runs_at_its_own_size", "test_the_audio_texture_is_a_web_audio", "test_video_is_upright_in",
        "test_without_ffmpeg_the_message",
    ],
    "it uses POSIX signals, limits, devices or terminals": [
        "test_a_sequence_that_is_stopped", "test_a_disk_that_fills", "test_progress_is_a_bar", "test_one_signal_ends",
        "test_a_full_cache_file_system", "in_little_memory[endless]", "test_it_rests_while_paused",
    ],
    "it uses a POSIX shell": [
        "test_tabs_are_bound_by_the_printed_command", "test_the_copied_command_renders", "test_the_editor_opens_at",
        "test_an_external_edit_of_a_lesson",
    ],
    "it uses a file name that Windows forbids": [
        "test_bench_prints_a_line_of_json_for_each_source", "just_work[-y", "just_work[http:",
    ],
    "Windows resolves `..` before links": ["test_no_route_leaves_the_folder[door/../private/]"],
    "wine needs a screen that is larger than the window": [
        "test_the_picture_is_the_one", "test_a_talk_goes_through", "test_presenter_notes_never",
    ],
    "wine hides a dangling link": ["test_a_copy_replaces_nothing"],
    "wine does not pass on HOME": ["test_workspace_is_copied_unless_it_is_the_home_directory"],
    "it changes the display, and wine has only one": ["test_clipboard_draws", "test_a_missing_source_or_display"],
}


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    for item in items:
        for reason, parts in LINUX_ONLY_TESTS.items():
            if any(part in item.nodeid for part in parts):
                item.add_marker(pytest.mark.skip(reason=reason))
