// Owning LLVM's objects. Its C interface is stable between releases and is quick to compile against.
#pragma once

#include <llvm-c/Core.h>
#include <llvm-c/Error.h>

#include <memory>
#include <string>
#include <type_traits>

#include "fragplay/error.hpp"

namespace fragplay::cpu {

template <auto Dispose>
struct Disposer {
    template <typename Object>
    void operator()(Object* object) const {
        Dispose(object);
    }
};

template <typename Reference, auto Dispose>
using Owned = std::unique_ptr<std::remove_pointer_t<Reference>, Disposer<Dispose>>;

inline std::string take_message(char* message) { return Owned<char*, LLVMDisposeMessage>(message).get(); }

/// Throws `Error` if LLVM has failed.
inline void check(LLVMErrorRef error) {
    if (error == nullptr) return;
    const Owned<char*, LLVMDisposeErrorMessage> message(LLVMGetErrorMessage(error));
    throw Error(std::string("the CPU engine failed in LLVM: ") + message.get());
}

}  // namespace fragplay::cpu
