// Without mask registers, a wide boolean is a vector of words that are all ones or zero. LLVM would otherwise pack
// it into bytes wherever it crosses a branch.
#include "cpu/back/instructions.hpp"

#include <llvm/Config/llvm-config.h>

#include <stdexcept>

namespace fragplay::cpu {

namespace {

constexpr std::size_t max_permuted_registers = 6;

bool is_wide(Register value) { return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind; }

}  // namespace

Instructions::Instructions(LLVMModuleRef module, const Target& target)
    : module_(module),
      context_(LLVMGetModuleContext(module)),
      target_(target),
      builder_(LLVMCreateBuilderInContext(context_)),
      word_(LLVMInt32TypeInContext(context_)) {}

LLVMTypeRef Instructions::type(Type type, bool wide) const {
    LLVMTypeRef element = word_;
    if (type == Type::real) element = LLVMFloatTypeInContext(context_);
    if (type == Type::boolean && (!wide || target_.has_mask_registers)) element = LLVMInt1TypeInContext(context_);
    return wide ? LLVMVectorType(element, target_.lanes) : element;
}

LLVMTypeRef Instructions::like(Register model, LLVMTypeRef element) const {
    return is_wide(model) ? LLVMVectorType(element, target_.lanes) : element;
}

Register Instructions::constant(Type of, Word bits, bool wide) const {
    if (of == Type::boolean) return bits != 0 ? LLVMConstAllOnes(type(of, wide)) : LLVMConstNull(type(of, wide));
    Register scalar = LLVMConstBitCast(LLVMConstInt(word_, bits, 0), type(of, false));
    if (!wide) return scalar;
    Registers lanes(target_.lanes, scalar);
    return LLVMConstVector(lanes.data(), target_.lanes);
}

Register Instructions::sequence(int first_lane, int divisor, int modulus) const {
    Registers lanes;
    for (int lane = 0; lane < target_.lanes; ++lane) lanes.push_back(integer((first_lane + lane) / divisor % modulus));
    return LLVMConstVector(lanes.data(), target_.lanes);
}

Register Instructions::shuffle(Register a, Register b, const std::vector<int>& lanes) const {
    Registers indices;
    for (const int lane : lanes) indices.push_back(integer(lane));
    return LLVMBuildShuffleVector(builder(), a, b, LLVMConstVector(indices.data(), indices.size()), "");
}

Register Instructions::widen(Register scalar, Type of) const {
    if (of == Type::boolean && !target_.has_mask_registers) scalar = LLVMBuildSExt(builder(), scalar, word_, "");
    Register empty = LLVMGetPoison(type(of, true));
    return LLVMBuildShuffleVector(builder(), LLVMBuildInsertElement(builder(), empty, scalar, integer(0), ""), empty,
                                  LLVMConstNull(type(Type::integer, true)), "");
}

Register Instructions::to_boolean(Register bits) const {
    return LLVMBuildSExtOrBitCast(builder(), bits, type(Type::boolean, is_wide(bits)), "");
}

Register Instructions::to_words(Register value) const {
    return LLVMBuildSExtOrBitCast(builder(), value, like(value, word_), "");
}

Register Instructions::from_words(Register words, Type of) const {
    LLVMTypeRef wanted = type(of, is_wide(words));
    if (of != Type::boolean || wanted == LLVMTypeOf(words)) return LLVMBuildBitCast(builder(), words, wanted, "");
    return LLVMBuildICmp(builder(), LLVMIntSLT, words, LLVMConstNull(LLVMTypeOf(words)), "");
}

Register Instructions::call(std::string_view intrinsic, std::vector<LLVMTypeRef> overloads, Registers arguments) const {
    const unsigned id = LLVMLookupIntrinsicID(intrinsic.data(), intrinsic.size());
    Register function = LLVMGetIntrinsicDeclaration(module_, id, overloads.data(), overloads.size());
    return LLVMBuildCall2(builder(), LLVMGlobalGetValueType(function), function, arguments.data(), arguments.size(),
                          "");
}

Register Instructions::select(Register condition, Register a, Register b) const {
    if (is_wide(condition) && !target_.has_mask_registers) {
        condition = LLVMBuildICmp(builder(), LLVMIntSLT, condition, LLVMConstNull(LLVMTypeOf(condition)), "");
    }
    return LLVMBuildSelect(builder(), condition, a, b, "");
}

Register Instructions::any(std::span<const Register> masks) const {
    Register all = masks.front();
    for (Register mask : masks.subspan(1)) all = LLVMBuildOr(builder(), all, mask, "");
    if (!target_.has_mask_registers)
        all = LLVMBuildICmp(builder(), LLVMIntSLT, all, LLVMConstNull(LLVMTypeOf(all)), "");
    LLVMTypeRef bits = LLVMIntTypeInContext(context_, target_.lanes);
    return LLVMBuildICmp(builder(), LLVMIntNE, LLVMBuildBitCast(builder(), all, bits, ""), LLVMConstNull(bits), "");
}

Register Instructions::derivative(std::span<const Register> registers, int index, Difference difference) const {
    // A pixel's number has one bit for its column in the quad, and one for its row.
    const int step = difference.axis == 0 ? 1 : target_.block_width();
    const int cleared = difference.is_coarse != 0 ? 1 | target_.block_width() : step;
    const auto neighbours = [&](int set) {
        const auto pixel = [&](int lane) { return ((index * target_.lanes + lane) & ~cleared) | set; };
        std::vector<int> lanes;
        for (int lane = 0; lane < target_.lanes; ++lane) lanes.push_back(pixel(lane) % target_.lanes);
        Register source = registers[pixel(0) / target_.lanes];
        return shuffle(source, source, lanes);
    };
    return LLVMBuildFSub(builder(), neighbours(step), neighbours(0), "");
}

Register Instructions::compute(Op op, Type of, Register a, Register b, Register c) const {
    if (op == Op::select) return select(a, b, c);
    if (op == Op::reinterpret) {
        return LLVMBuildBitCast(builder(), a, type(of == Type::real ? Type::integer : Type::real, is_wide(a)), "");
    }
    return of == Type::real ? compute_real(op, a, b, c) : compute_integer(op, a, b);
}

Register Instructions::fused_multiply_add(Register a, Register b, Register c) const {
    if (target_.has_fused_multiply_add) return call("llvm.fma", {LLVMTypeOf(a)}, {a, b, c});
    // A double holds the product of two floats exactly.
    const auto precise = [&](Register x) {
        return LLVMBuildFPExt(builder(), x, like(x, LLVMDoubleTypeInContext(context_)), "");
    };
    Register sum = LLVMBuildFAdd(builder(), LLVMBuildFMul(builder(), precise(a), precise(b), ""), precise(c), "");
    return LLVMBuildFPTrunc(builder(), sum, LLVMTypeOf(a), "");
}

Register Instructions::multiply_add(Register a, Register b, Register c) const {
    if (target_.has_fused_multiply_add) return fused_multiply_add(a, b, c);
    return LLVMBuildFAdd(builder(), LLVMBuildFMul(builder(), a, b, ""), c, "");
}

Register Instructions::min_or_max(Op op, Register a, Register b) const {
    if (is_wide(a) && target_.has_mask_registers) {
        // VRANGEPS: the choice of min or max with the sign of the winner, in all lanes, with no rounding of its own.
        return call(
            "llvm.x86.avx512.mask.range.ps.512", {},
            {a, b, integer(op == Op::min ? 4 : 5), a, LLVMConstAllOnes(LLVMInt16TypeInContext(context_)), integer(4)});
    }
    return LLVMBuildSelect(builder(), LLVMBuildFCmp(builder(), LLVMRealUNO, b, b, ""), a,
                           compute_real(op == Op::min ? Op::lesser : Op::greater, a, b, nullptr), "");
}

Register Instructions::compute_real(Op op, Register a, Register b, Register c) const {
    const auto unary = [&](std::string_view intrinsic) { return call(intrinsic, {LLVMTypeOf(a)}, {a}); };
    const auto compare = [&](LLVMRealPredicate predicate) { return LLVMBuildFCmp(builder(), predicate, a, b, ""); };
    switch (op) {
        case Op::add: return LLVMBuildFAdd(builder(), a, b, "");
        case Op::subtract: return LLVMBuildFSub(builder(), a, b, "");
        case Op::multiply: return LLVMBuildFMul(builder(), a, b, "");
        case Op::divide: return LLVMBuildFDiv(builder(), a, b, "");
        case Op::fused_multiply_add: return fused_multiply_add(a, b, c);
        case Op::negate: return LLVMBuildFNeg(builder(), a, "");
        case Op::absolute: return unary("llvm.fabs");
        case Op::square_root: return unary("llvm.sqrt");
        case Op::floor: return unary("llvm.floor");
        case Op::truncate: return unary("llvm.trunc");
        case Op::round: return unary("llvm.rint");
        case Op::lesser: return LLVMBuildSelect(builder(), compare(LLVMRealOLT), a, b, "");
        case Op::greater: return LLVMBuildSelect(builder(), compare(LLVMRealOGT), a, b, "");
        case Op::min:
        case Op::max: return min_or_max(op, a, b);
        case Op::less: return to_boolean(compare(LLVMRealOLT));
        case Op::less_equal: return to_boolean(compare(LLVMRealOLE));
        case Op::equal: return to_boolean(compare(LLVMRealOEQ));
        case Op::not_equal: return to_boolean(compare(LLVMRealUNE));
        case Op::to_integer: return LLVMBuildFreeze(builder(), LLVMBuildFPToSI(builder(), a, like(a, word_), ""), "");
        default: throw std::logic_error("not an operation on reals");
    }
}

// Vector units cannot divide integers, but doubles give the exact quotient and never trap.
Register Instructions::divide(Register a, Register b, bool is_signed) const {
    const bool by_minus_one = b == LLVMConstAllOnes(LLVMTypeOf(b));
    if (LLVMIsConstant(b) != 0 && !by_minus_one)
        return (is_signed ? LLVMBuildSDiv : LLVMBuildUDiv)(builder(), a, b, "");
    const auto precise = [&](Register x) {
        return (is_signed ? LLVMBuildSIToFP : LLVMBuildUIToFP)(builder(), x, like(x, LLVMDoubleTypeInContext(context_)),
                                                               "");
    };
    Register quotient = LLVMBuildFDiv(builder(), precise(a), precise(b), "");
    return LLVMBuildFreeze(builder(),
                           (is_signed ? LLVMBuildFPToSI : LLVMBuildFPToUI)(builder(), quotient, LLVMTypeOf(a), ""), "");
}

Register Instructions::compute_integer(Op op, Register a, Register b) const {
    const auto binary = [&](std::string_view intrinsic) { return call(intrinsic, {LLVMTypeOf(a)}, {a, b}); };
    const auto compare = [&](LLVMIntPredicate predicate) {
        return to_boolean(LLVMBuildICmp(builder(), predicate, a, b, ""));
    };
    switch (op) {
        case Op::add: return LLVMBuildAdd(builder(), a, b, "");
        case Op::subtract: return LLVMBuildSub(builder(), a, b, "");
        case Op::multiply: return LLVMBuildMul(builder(), a, b, "");
        case Op::divide: return divide(a, b, true);
        case Op::divide_unsigned: return divide(a, b, false);
        case Op::negate: return LLVMBuildNeg(builder(), a, "");
        case Op::absolute: return call("llvm.abs", {LLVMTypeOf(a)}, {a, constant(Type::boolean, 0, false)});
        case Op::lesser: return binary("llvm.smin");
        case Op::greater: return binary("llvm.smax");
        case Op::lesser_unsigned: return binary("llvm.umin");
        case Op::bit_and: return LLVMBuildAnd(builder(), a, b, "");
        case Op::bit_or: return LLVMBuildOr(builder(), a, b, "");
        case Op::bit_xor: return LLVMBuildXor(builder(), a, b, "");
        case Op::shift_left: return LLVMBuildShl(builder(), a, b, "");
        case Op::shift_right: return LLVMBuildLShr(builder(), a, b, "");
        case Op::shift_right_signed: return LLVMBuildAShr(builder(), a, b, "");
        case Op::less: return compare(LLVMIntSLT);
        case Op::less_equal: return compare(LLVMIntSLE);
        case Op::less_unsigned: return compare(LLVMIntULT);
        case Op::equal: return compare(LLVMIntEQ);
        case Op::not_equal: return compare(LLVMIntNE);
        case Op::from_half: {
            Register bits = LLVMBuildTrunc(builder(), a, like(a, LLVMInt16TypeInContext(context_)), "");
            Register half = LLVMBuildBitCast(builder(), bits, like(a, LLVMHalfTypeInContext(context_)), "");
            return LLVMBuildFPExt(builder(), half, type(Type::real, is_wide(a)), "");
        }
        case Op::to_real: return LLVMBuildSIToFP(builder(), a, type(Type::real, is_wide(a)), "");
        default: throw std::logic_error("not an operation on integers");
    }
}

void Instructions::start_basic_block() const {
    LLVMBasicBlockRef current = LLVMGetInsertBlock(builder());
    LLVMBasicBlockRef next = LLVMAppendBasicBlockInContext(context_, LLVMGetBasicBlockParent(current), "");
    LLVMBuildBr(builder(), next);
    LLVMPositionBuilderAtEnd(builder(), next);
}

Register Instructions::allocate(LLVMTypeRef of) const {
    LLVMBasicBlockRef current = LLVMGetInsertBlock(builder());
    LLVMPositionBuilderAtEnd(builder(), LLVMGetEntryBasicBlock(LLVMGetBasicBlockParent(current)));
    Register slot = LLVMBuildAlloca(builder(), of, "");
    LLVMPositionBuilderAtEnd(builder(), current);
    return slot;
}

Register Instructions::offset(Register pointer, std::size_t bytes) const {
    Register count = LLVMConstInt(LLVMInt64TypeInContext(context_), bytes, 0);
    return LLVMBuildGEP2(builder(), LLVMInt8TypeInContext(context_), pointer, &count, 1, "");
}

// Volatile accesses stay as they are, in order. Trying to better a long run of them would take LLVM seconds.
Register Instructions::load(LLVMTypeRef of, Register pointer) const {
    Register loaded = LLVMBuildLoad2(builder(), of, pointer, "");
    LLVMSetAlignment(loaded, sizeof(Word));
    LLVMSetVolatile(loaded, 1);
    return loaded;
}

Register Instructions::load_fixed(LLVMTypeRef of, Register pointer) const {
    constexpr std::string_view kind = "invariant.load";
    Register loaded = load(of, pointer);
    LLVMSetVolatile(loaded, 0);
    LLVMSetMetadata(loaded, LLVMGetMDKindIDInContext(context_, kind.data(), kind.size()),
                    LLVMMetadataAsValue(context_, LLVMMDNodeInContext2(context_, nullptr, 0)));
    return loaded;
}

void Instructions::store(Register value, Register pointer) const {
    Register stored = LLVMBuildStore(builder(), value, pointer);
    LLVMSetAlignment(stored, sizeof(Word));
    LLVMSetVolatile(stored, 1);
}

Register Instructions::call_masked(std::string_view intrinsic, LLVMTypeRef value_type, Registers arguments,
                                   unsigned address_index) const {
    // LLVM 22 takes the alignment as an attribute of the addresses, and earlier versions as the next argument.
    constexpr bool has_alignment_argument = LLVM_VERSION_MAJOR < 22;
    if (has_alignment_argument) arguments.insert(arguments.begin() + address_index + 1, integer(sizeof(Word)));
    Register result = call(intrinsic, {value_type, LLVMTypeOf(arguments[address_index])}, arguments);
    if (!has_alignment_argument) LLVMSetInstrParamAlignment(result, address_index + 1, sizeof(Word));
    return result;
}

Register Instructions::spill(Register vector) const {
    Register slot = allocate(LLVMTypeOf(vector));
    store(vector, slot);
    return slot;
}

Register Instructions::load_lane(Register slot, int lane) const {
    return load(word_, offset(slot, lane * sizeof(Word)));
}

Register Instructions::get_word_address(Register base, Register index) const {
    if (!is_wide(index)) index = LLVMBuildZExt(builder(), index, LLVMInt64TypeInContext(context_), "");
    return LLVMBuildGEP2(builder(), word_, base, &index, 1, "");
}

// Before AVX-512, gather instructions are missing or no faster than a load for each lane.
Register Instructions::gather(Register base, Register index) const {
    if (!is_wide(index)) return load_fixed(word_, get_word_address(base, index));
    if (!target_.has_mask_registers) {
        Register indices = spill(index);
        Register words = LLVMGetPoison(LLVMTypeOf(index));
        for (int lane = 0; lane < target_.lanes; ++lane) {
            Register word = load(word_, get_word_address(base, load_lane(indices, lane)));
            words = LLVMBuildInsertElement(builder(), words, word, integer(lane), "");
        }
        return words;
    }
    Register address = get_word_address(base, index);
    LLVMTypeRef result = LLVMTypeOf(index);
    Register all = LLVMConstAllOnes(like(index, LLVMInt1TypeInContext(context_)));
    return call_masked("llvm.masked.gather", result, {address, all, LLVMGetPoison(result)}, 0);
}

// A short table is permuted in registers, which takes a fraction of a gather's time.
Register Instructions::look_up(Register table, std::size_t length, Register index) const {
    const auto lanes = static_cast<Word>(target_.lanes);
    const bool is_short = !target_.permute.empty() && length <= max_permuted_registers * lanes;
    if (!is_wide(index) || !is_short) return gather(table, index);
    Register found = nullptr;
    for (Word first = 0; first < length; first += lanes) {
        Register part = load_fixed(type(Type::integer, true), offset(table, first * sizeof(Word)));
        part = call(target_.permute, {}, {part, index});
        Register is_earlier = compute(Op::less, Type::integer, index, constant(Type::integer, first, true));
        found = first == 0 ? part : select(is_earlier, found, part);
    }
    return found;
}

void Instructions::scatter(Register base, Register index, Register words) const {
    if (!target_.has_mask_registers) {
        Register indices = spill(index);
        Register values = spill(words);
        for (int lane = 0; lane < target_.lanes; ++lane) {
            store(load_lane(values, lane), get_word_address(base, load_lane(indices, lane)));
        }
        return;
    }
    Register address = get_word_address(base, index);
    call_masked("llvm.masked.scatter", LLVMTypeOf(words),
                {words, address, LLVMConstAllOnes(like(index, LLVMInt1TypeInContext(context_)))}, 1);
}

}  // namespace fragplay::cpu
