// Reading a source no further than the limit for its form: an export may be far longer than code.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>

namespace fragplay {

std::string read_source_stream(std::istream& stream, const std::string& name);
/// A plain file, a pipe or a device.
std::string read_source_file(const std::filesystem::path& path);

}  // namespace fragplay
