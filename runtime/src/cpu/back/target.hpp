// The processor that code is made for, and how many pixels run together on it.
#pragma once

#include <string>
#include <string_view>

namespace fragplay::cpu {

struct Target {
    std::string triple;
    /// As LLVM names them.
    std::string processor;
    std::string features;
    /// For people: "AVX2".
    std::string instruction_set;

    /// The pixels in one vector register.
    int lanes = 4;
    /// The registers that hold one value. Their instructions are independent, so each hides the others' latency.
    int registers = 4;
    /// The vector registers that the instruction set has.
    int machine_register_count = 32;
    bool has_fused_multiply_add = true;
    /// Booleans live in mask registers, not in vectors of words.
    bool has_mask_registers = false;
    /// LLVM's intrinsic that picks a register's words by index, if it has one.
    std::string_view permute;

    /// A block's pixels are numbered row by row from the bottom left.
    int block_pixels() const { return lanes * registers; }
    /// Blocks are near to square, since neighbours mostly branch alike.
    int block_width() const { return block_pixels() >= 32 ? 8 : block_pixels() >= 8 ? 4 : 2; }
    int block_height() const { return block_pixels() / block_width(); }
};

/// This processor, within what `FRAGPLAY_CPU_SIMD` allows. Throws `Error` if that makes no sense.
Target host_target();
/// The same arithmetic for a block of 2x2 pixels.
Target for_one_quad(Target target);

}  // namespace fragplay::cpu
