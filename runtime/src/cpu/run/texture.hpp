// A texture in main memory, laid out as `TextureInputs` says.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "cpu/run/surface.hpp"
#include "playback/engine.hpp"

namespace fragplay::cpu {

inline constexpr std::size_t cache_line_bytes = 64;

class CpuTexture final : public Texture {
public:
    /// Throws `Error` if it is too large.
    explicit CpuTexture(const TextureLayout& given);

    const Word* words() const { return storage_.get(); }
    const Word* get_top_level() const { return level(0).first; }
    /// For a texture of bytes. They are made when first asked for, and last until it changes.
    const Word* footprints(const ChannelSampling& sampling) const;
    const TextureInputs& inputs() const { return inputs_; }

    /// The top level, to be changed. Unless `keep_texels`, it may hold anything. Call `end_change` afterward.
    Surface begin_change(bool keep_texels);
    void end_change() { fill_borders(level(0)); }
    void upload(std::span<const std::uint8_t> bytes);
    /// A large texture shares the texels as its top level, until it is changed.
    void upload_shared(const std::shared_ptr<const Texels>& texels);
    /// This, `footprints` and `snapshot` share their work by `for_each_row`.
    void generate_mipmaps();
    /// Where the formats allow, it shares the texels, and a later change goes to other memory.
    std::unique_ptr<Readback> snapshot(TexelFormat format) const;

private:
    using Storage = std::shared_ptr<Word>;

    Surface level(int number) const;
    /// The same without its texels.
    Surface level_shape(int number) const;
    int depth_border() const { return layout().shape == TextureShape::volume ? 1 : 0; }
    std::size_t footprint_count(int number) const;

    TextureInputs inputs_;
    std::size_t word_count_ = 0;
    Storage storage_;
    /// It replaces the top level of `storage_`, whose pages are then never touched.
    std::shared_ptr<const Texels> shared_top_level_;
    /// Earlier storage that snapshots held. Using it again saves the system from clearing new pages for each frame.
    std::vector<Storage> spares_;
    /// By whether they repeat, and by their last level.
    mutable std::map<std::pair<bool, int>, Storage> footprints_;
};

}  // namespace fragplay::cpu
