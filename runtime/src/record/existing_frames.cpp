#include "record/existing_frames.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <set>
#include <vector>

#include "fragplay/error_code.hpp"
#include "fragplay/log.hpp"
#include "platform/file_system.hpp"

namespace fragplay::recorder {
namespace {

/// In ascending order.
std::vector<int> list_existing_frames(const Output& output, Run<int> range) {
    std::vector<int> frames;
    std::error_code is_missing;
    if (output.is_still()) {
        return std::filesystem::is_regular_file(output.text(), is_missing) ? std::vector{range.begin} : frames;
    }
    const std::filesystem::path directory = std::filesystem::absolute(output.path(0)).parent_path();
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(directory, is_missing)) {
        const std::optional<int> frame = output.frame_named(entry.path());
        if (frame && range.contains(*frame) && output.path(*frame).filename() == entry.path().filename() &&
            entry.is_regular_file(is_missing)) {
            frames.push_back(*frame);
        }
    }
    std::ranges::sort(frames);
    return frames;
}

std::string get_field_value(const Fingerprint& fingerprint, const std::string& name) {
    const auto field = fingerprint.find(name);
    return field == fingerprint.end() ? "none" : field->second;
}

/// The names of the fields that differ. A version 1 stamp is compared only in those that it has.
std::set<std::string> find_differences(const FrameStamp& stamp, const Fingerprint& expected) {
    std::set<std::string> names;
    for (const auto& [name, value] : stamp.fingerprint) {
        if (get_field_value(expected, name) != value) names.insert(name);
    }
    for (const auto& [name, value] : expected) {
        if (stamp.version > 1 && !stamp.fingerprint.contains(name)) names.insert(name);
    }
    return names;
}

/// Why a file is not the plan's frame; empty if it is, or may be.
std::string describe_mismatch(const std::optional<FrameStamp>& stamp, int frame, const Fingerprint& expected) {
    if (!stamp) return "was not written by fragplay as part of a sequence";
    if (stamp->version > FrameStamp::current_version) return "was written by a newer fragplay";
    if (stamp->version > 1 && stamp->frame != frame) return fmt::format("holds frame {}", stamp->frame);
    std::vector<std::string> differences;
    for (const std::string& name : find_differences(*stamp, expected)) {
        const std::string before = get_field_value(stamp->fingerprint, name);
        const std::string now = get_field_value(expected, name);
        const bool is_digest = before.starts_with('#') || now.starts_with('#');
        differences.push_back(is_digest ? name : fmt::format("{} ({}, now {})", name, before, now));
    }
    return differences.empty() ? "" : fmt::format("differs in: {}", fmt::join(differences, ", "));
}

}  // namespace

std::optional<std::chrono::system_clock::time_point> find_existing_date(const Plan& plan,
                                                                        const Fingerprint& fingerprint) {
    for (const int frame : list_existing_frames(plan.output, plan.frames)) {
        plan.throw_if_cancelled();
        const std::optional<FrameStamp> stamp = read_stamp(plan.output.path(frame));
        if (!stamp || !stamp->fingerprint.contains("date")) continue;
        std::set<std::string> differences = find_differences(*stamp, fingerprint);
        differences.erase("date");
        if (differences.empty() && (stamp->version == 1 || has_valid_checksum(plan.output.path(frame)))) {
            return parse_date(stamp->fingerprint.at("date"));
        }
    }
    return {};
}

void find_resumable_frames(Plan& plan) {
    std::string first_mismatch;
    bool has_own_frame = false;
    bool has_version_1_frame = false;
    for (const int frame : list_existing_frames(plan.output, plan.frames)) {
        plan.throw_if_cancelled();
        const std::filesystem::path path = plan.output.path(frame);
        const std::optional<FrameStamp> stamp = read_stamp(path);
        // A power cut can leave an empty file, or part of one.
        if (stamp ? stamp->version == 0 : std::filesystem::is_empty(path)) continue;
        if (const std::string mismatch = describe_mismatch(stamp, frame, plan.fingerprint); !mismatch.empty()) {
            if (first_mismatch.empty()) first_mismatch = fmt::format("{} {}", path.string(), mismatch);
            continue;
        }
        has_own_frame = true;
        has_version_1_frame |= stamp->version == 1;
        if (has_valid_checksum(path)) plan.kept_frames.insert(frame);
    }
    if (plan.output.is_still()) return;
    // Beside frames of this job, the others are what it had yet to replace. Alone, they suggest a mistaken option.
    if (!has_own_frame && !first_mismatch.empty()) {
        throw Error(ErrorCode::resume_settings_differ, "cannot resume: " + first_mismatch);
    }
    if (!first_mismatch.empty()) log::info(fmt::format("replacing the frames of another job: {}", first_mismatch));
    if (has_version_1_frame) {
        log::info("replacing the frames from fragplay 0.1.0, which do not record their channels, media or engine");
    }
}

void check_neighbouring_shards(const Plan& plan) {
    if (!plan.fingerprint.contains("pipeline")) return;
    const std::vector<int> frames = list_existing_frames(plan.output, plan.job_frames);
    const auto check_frame = [&](int frame) {
        const std::optional<FrameStamp> stamp = read_stamp(plan.output.path(frame));
        if (!stamp) return;
        std::set<std::string> differences = find_differences(*stamp, plan.fingerprint);
        const bool has_other_device = differences.erase("pipeline") + differences.erase("device or driver") > 0;
        if (!has_other_device || !differences.empty()) return;
        throw Error(fmt::format("all shards of a job must use one pipeline and kind of GPU, but {} {}",
                                plan.output.path(frame).string(),
                                describe_mismatch(stamp, stamp->frame, plan.fingerprint)));
    };
    if (const auto first = std::ranges::lower_bound(frames, plan.frames.begin); first != frames.begin())
        check_frame(first[-1]);
    if (const auto next = std::ranges::lower_bound(frames, plan.frames.end); next != frames.end()) check_frame(*next);
}

void remove_stale_frames(const Plan& plan, std::span<const std::filesystem::path> inputs) {
    const std::vector<int> frames =
        list_existing_frames(plan.output, {plan.job_frames.end, std::numeric_limits<int>::max()});
    if (frames.empty()) return;
    std::error_code error;
    const auto resolve = [&](const std::filesystem::path& file) {
        return platform::get_final_path(std::filesystem::canonical(file, error));
    };
    std::set<std::filesystem::path> canonical_inputs;
    for (const std::filesystem::path& input : inputs) canonical_inputs.insert(resolve(input));

    int removed_count = 0;
    int next_consecutive = plan.job_frames.end;
    for (const int frame : frames) {
        const std::filesystem::path path = plan.output.path(frame);
        const std::optional<FrameStamp> stamp = read_stamp(path);
        // A version 1 stamp does not say where its job started, so it counts as an unbroken run from frame 0.
        const bool is_consecutive = frame == next_consecutive;
        if (is_consecutive) ++next_consecutive;
        const bool is_stale =
            stamp && plan.job_frames.contains(stamp->job_start) &&
            (stamp->version == 1 ? is_consecutive : stamp->frame == frame && has_valid_checksum(path));
        if (is_stale && !canonical_inputs.contains(resolve(path))) {
            // Another shard may be removing the same files.
            removed_count += std::filesystem::remove(path, error) ? 1 : 0;
            if (error) throw Error(fmt::format("cannot remove the stale frame {}: {}", path.string(), error.message()));
        } else if (frame == plan.job_frames.end && std::filesystem::exists(path, error)) {
            const std::string mismatch = describe_mismatch(stamp, frame, plan.fingerprint);
            if (!mismatch.empty())
                log::warning(fmt::format("{} follows the last frame, and {}", path.string(), mismatch));
        }
    }
    if (removed_count > 0) {
        log::info(fmt::format("removed {} frames that a longer recording left after {}", removed_count,
                              plan.output.path(plan.job_frames.end - 1).string()));
    }
}

}  // namespace fragplay::recorder
