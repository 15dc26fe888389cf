#pragma once

#include <cstddef>

namespace tenure::classfile {

// Each is far above what real tools write, and is checked before memory is spent on the input.
inline constexpr size_t kMaxClassFileSize = size_t{64} << 20;
inline constexpr size_t kMaxManifestSize = size_t{16} << 20;
inline constexpr size_t kMaxHierarchyDepth = 1000;  // Linking and initialising recurse in C++, once for each level.
inline constexpr size_t kMaxFlatCodeSize = size_t{1} << 20;  // Of one method, with its subroutines inlined.
inline constexpr size_t kMaxInliningSteps = size_t{1} << 25;
inline constexpr size_t kMaxVerifierSteps = size_t{1} << 29;  // For one class.
inline constexpr size_t kMaxVerifierSlots = size_t{1} << 24;  // In all the frames of one method.

}  // namespace tenure::classfile
