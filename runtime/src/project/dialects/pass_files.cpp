#include "project/dialects/pass_files.hpp"

#include <fmt/core.h>

#include "project/inputs.hpp"
#include "project/limits.hpp"
#include "project/passes.hpp"

namespace fragplay {

Project PassFiles::read(const SourceText& image, ExpandedCode expanded) {
    image_ = files_.identity(image.path);
    add(make_pass({}), std::move(expanded));
    return {.passes = std::move(passes_)};
}

Input PassFiles::input_from(int channel, const std::filesystem::path& file, std::optional<Size> size) {
    const std::filesystem::path identity = files_.identity(file);
    if (identity == image_) return make_input(channel, InputKind::self);
    const auto [entry, is_new] = buffers_.emplace(identity, static_cast<int>(buffers_.size()));
    const int buffer = entry->second;
    if (is_new) {
        if (buffer >= limits::buffers)
            throw Error(fmt::format("this shader is over the limit of {} buffers", limits::buffers));
        Pass pass = make_pass({PassKind::buffer, buffer});
        pass.fixed_size = size;
        add(std::move(pass), expand({file, files_.read_text(file)}, files_, {.other_tools = true}));
    }
    return buffer_input(channel, buffer);
}

Input PassFiles::own_last_frame(int channel, const Pass& pass) {
    return pass.kind == PassKind::image ? make_input(channel, InputKind::self) : buffer_input(channel, pass.buffer);
}

void PassFiles::add(Pass pass, ExpandedCode expanded) {
    pass.code = std::move(expanded.code);
    wire_(pass, expanded.directives, *this);
    passes_.push_back(std::move(pass));
}

}  // namespace fragplay
