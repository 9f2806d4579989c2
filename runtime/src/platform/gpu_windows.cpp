#include "platform/gpu.hpp"

namespace fragplay::platform {

// Only starting the driver tells: a remote session lists no GPU, and may still draw on one.
bool may_have_gpu() { return true; }

// Windows allocates a mapped file's space at once, so a full disk is an ordinary error.
void protect_mesa_cache() {}

}  // namespace fragplay::platform
