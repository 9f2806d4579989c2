// OpenEXR with ZIP compression. The library lays out the file; the blocks go through ISA-L's deflate, which is several
// times as fast as its own.
#include <fmt/core.h>
#include <isa-l/igzip_lib.h>
#include <openexr.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "fragplay/error.hpp"
#include "fragplay/strings.hpp"
#include "pixels/convert.hpp"
#include "pixels/vectorised.hpp"
#include "record/picture_writer.hpp"

namespace fragplay::recorder {
namespace {

constexpr int rows_in_block = 16;
constexpr std::array<const char*, 4> exr_channels{"R", "G", "B", "A"};

FRAGPLAY_VECTORISED void copy_channel(const Vec4* __restrict row, int width, std::size_t channel, bool premultiplies,
                                      float* __restrict values) {
    for (int x = 0; x < width; ++x) values[x] = premultiplies ? row[x][channel] * row[x][3] : row[x][channel];
}

/// What ZIP blocks are deflated from: the even bytes and then the odd ones, each less the one before it.
FRAGPLAY_VECTORISED void predict(const std::uint8_t* __restrict bytes, std::size_t count,
                                 std::uint8_t* __restrict out) {
    const std::size_t half = count / 2;
    out[0] = bytes[0];
    out[half] = bytes[1] - bytes[count - 2] + 128;
    for (std::size_t index = 1; index < half; ++index) {
        out[index] = bytes[2 * index] - bytes[2 * index - 2] + 128;
        out[half + index] = bytes[2 * index + 1] - bytes[2 * index - 1] + 128;
    }
}

class ExrWriter final : public PictureWriter {
public:
    ExrWriter(const std::filesystem::path& path, const PictureSpec& spec)
        : name_(path.string()),
          height_(spec.size.height),
          channels_(pixels::get_channel_count(spec.encoding.alpha)),
          premultiplies_(spec.encoding.alpha && !spec.holds_data),
          block_(channels_ * spec.size.width * rows_in_block),
          predicted_(block_.size() * sizeof(float)),
          deflated_(predicted_.size()) {}
    ExrWriter(const ExrWriter&) = delete;
    ExrWriter& operator=(const ExrWriter&) = delete;
    ~ExrWriter() override { exr_finish(&exr_); }

    void start(PendingFile& file, const PictureSpec& spec) {
        exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
        settings.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};  // Else it prints.
        file.close();
        check(exr_start_write(&exr_, file.temporary_path().string().c_str(), EXR_WRITE_FILE_DIRECTLY, &settings));
        check(exr_add_part(exr_, nullptr, EXR_STORAGE_SCANLINE, &part_));
        check(exr_initialize_required_attr_simple(exr_, part_, spec.size.width, height_, EXR_COMPRESSION_ZIP));
        for (const char* name : std::span(exr_channels).first(channels_)) {
            check(exr_add_channel(exr_, part_, name, EXR_PIXEL_FLOAT, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
        }
        // ffmpeg 5.1 misreads a file with an attribute of over 255 bytes, so each line has its own.
        for (int number = 1; const std::string_view line : split(spec.comment, '\n')) {
            const std::string name = number == 1 ? "comments" : "comments" + std::to_string(number);
            ++number;
            if (!line.empty())
                check(exr_attr_set_string(exr_, part_, name.c_str(), (std::string(line) + '\n').c_str()));
        }
        check(exr_write_header(exr_));
    }

    void write(const Strip& strip) override {
        for (int y = 0; y < strip.rows(); ++y) {
            // A row holds each channel in turn, in alphabetical order.
            for (std::size_t channel = channels_; channel-- > 0; used_ += strip.width()) {
                copy_channel(reinterpret_cast<const Vec4*>(strip.row(y)), strip.width(), channel,
                             premultiplies_ && channel < 3, &block_[used_]);
            }
            const int row = strip.top + y;
            if (used_ == block_.size() || row == height_ - 1) write_block(row - row % rows_in_block);
        }
        if (strip.top + strip.rows() == height_) check(exr_finish(&exr_));
    }

private:
    void write_block(int first_row) {
        const std::size_t bytes = std::exchange(used_, 0) * sizeof(float);
        predict(reinterpret_cast<const std::uint8_t*>(block_.data()), bytes, predicted_.data());
        isal_deflate_stateless_init(&stream_);
        stream_.gzip_flag = IGZIP_ZLIB;
        stream_.level = 1;
        stream_.level_buf = workspace_.data();
        stream_.level_buf_size = workspace_.size();
        stream_.next_in = predicted_.data();
        stream_.avail_in = static_cast<std::uint32_t>(bytes);
        stream_.next_out = deflated_.data();
        stream_.avail_out = stream_.avail_in - 1;
        stream_.end_of_stream = 1;
        // A block that does not shrink is stored as it is.
        check(isal_deflate_stateless(&stream_) == COMP_OK
                  ? exr_write_scanline_chunk(exr_, part_, first_row, deflated_.data(), stream_.total_out)
                  : exr_write_scanline_chunk(exr_, part_, first_row, block_.data(), bytes));
    }

    void check(exr_result_t result) const {
        if (result == EXR_ERR_SUCCESS) return;
        const bool is_of_disk = result == EXR_ERR_WRITE_IO || result == EXR_ERR_FILE_ACCESS;
        throw Error(fmt::format("cannot write {}: {}", name_,
                                is_of_disk ? std::strerror(errno) : exr_get_default_error_message(result)));
    }

    std::string name_;
    int height_;
    std::size_t channels_;
    bool premultiplies_;
    exr_context_t exr_ = nullptr;
    int part_ = 0;
    std::vector<float> block_;
    std::size_t used_ = 0;
    std::vector<std::uint8_t> predicted_;
    std::vector<std::uint8_t> deflated_;
    isal_zstream stream_{};
    alignas(64) std::array<std::uint8_t, ISAL_DEF_LVL1_DEFAULT> workspace_;
};

}  // namespace

std::unique_ptr<PictureWriter> open_exr_writer(PendingFile& file, const PictureSpec& spec) {
    auto writer = std::make_unique<ExrWriter>(file.destination(), spec);
    writer->start(file, spec);
    return writer;
}

}  // namespace fragplay::recorder
