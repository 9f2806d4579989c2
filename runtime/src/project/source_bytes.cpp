#include "project/source_bytes.hpp"

#include <fmt/core.h>

#include <fstream>

#include "fragplay/error.hpp"
#include "fragplay/files.hpp"
#include "project/limits.hpp"
#include "project/saved_text.hpp"
#include "project/zip.hpp"

namespace fragplay {
namespace {

constexpr std::size_t block_bytes = 4096;

std::size_t limit_for(std::string_view start) {
    std::string head(start.substr(0, block_bytes));
    // Enough of decoding to see a brace: a byte order mark, and the zeros of UTF-16, go.
    std::erase_if(head, [](char byte) { return static_cast<signed char>(byte) <= 0; });
    return looks_like_zip(start) || looks_like_json(head) ? limits::export_bytes : limits::code_bytes;
}

/// Appends what the stream has, up to a block. False at its end.
bool read_block(std::istream& stream, std::string& bytes) {
    char block[block_bytes];
    const auto count = static_cast<std::size_t>(stream.read(block, block_bytes).gcount());
    bytes.append(block, count);
    return count == block_bytes;
}

}  // namespace

std::string read_source_stream(std::istream& stream, const std::string& name) {
    std::string bytes;
    bool has_more = read_block(stream, bytes);
    for (const std::size_t limit = limit_for(bytes); has_more; has_more = read_block(stream, bytes)) {
        if (bytes.size() >= limit) throw Error(fmt::format("{} is over the limit of {} bytes", name, limit));
    }
    if (!stream.eof()) throw Error(fmt::format("cannot read {}", name));
    return bytes;
}

std::string read_source_file(const std::filesystem::path& path) {
    std::ifstream stream(path, std::ios::binary);
    std::error_code unknown;
    if (!std::filesystem::is_regular_file(path, unknown)) return read_source_stream(stream, path.string());
    std::string start;
    read_block(stream, start);
    return read_file(path, limit_for(start));
}

}  // namespace fragplay
