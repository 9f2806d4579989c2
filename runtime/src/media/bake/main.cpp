// bake_preset OUTPUT blue-noise
// bake_preset OUTPUT font TEXT_FONT SYMBOL_FONT
#include <libdeflate.h>

#include <cstdio>
#include <fstream>
#include <memory>
#include <stdexcept>

#include "media/bake/baked.hpp"

namespace {

void write_deflated(const std::string& path, const std::vector<std::uint8_t>& bytes) {
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(6), libdeflate_free_compressor);
    std::string packed(libdeflate_deflate_compress_bound(compressor.get(), bytes.size()), '\0');
    packed.resize(
        libdeflate_deflate_compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
    if (!(std::ofstream(path, std::ios::binary) << packed << std::flush))
        throw std::runtime_error("cannot write " + path);
}

}  // namespace

int main(int count, char** values) try {
    using namespace fragplay::media;
    const std::vector<std::string> arguments(values + 1, values + count);
    const bool is_font = arguments.at(1) == "font";
    write_deflated(arguments[0], is_font ? bake_font(arguments.at(2), arguments.at(3)) : bake_blue_noise());
    return 0;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "bake_preset: %s\n", failure.what());
    return 1;
}
