// Advice to the system about memory.
#pragma once

#include <cstddef>

namespace fragplay::platform {

/// Asks for large pages, which are quicker to touch first and to read all over. It changes no contents.
void prefer_large_pages(void* start, std::size_t bytes);

}  // namespace fragplay::platform
