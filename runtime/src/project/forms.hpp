// Tells which form a file, a folder or a text has, and hands it to that form's reader.
#pragma once

#include <filesystem>
#include <string>

#include "project/source_files.hpp"

namespace fragplay {

/// A folder or a file on disk. This decides how far it is trusted.
Collection read_path(const std::filesystem::path& path, const LoadOptions& options);

/// A project folder in any layout, or else every shader in it.
Collection read_folder(const std::filesystem::path& folder, const SourceFiles& files);

/// GLSL, JSON or a ZIP archive, not yet decoded.
Collection read_bytes(std::string bytes, const std::filesystem::path& path, SourceFiles files);

}  // namespace fragplay
