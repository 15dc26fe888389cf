#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/member.h"

namespace tenure::runtime {

int size_shift(BasicType type);  // A field or an element of this type takes 1 << this many bytes.

enum class FieldKind { kInstance, kStatic };

// Gives the fields of one kind their offsets, from `start` onwards, and returns where they end. The offsets of the
// references among them are appended to `references`.
//
// References lie together, for the collectors' sake. The others go widest first, and narrow ones fill any gap:
//
//   class A { byte a; long b; Object c; int d; }      | header | c | d | b      | a |
//                                                     0        8   12  16       24  25
uint32_t lay_out_fields(std::span<Field> fields, FieldKind kind, uint32_t start, std::vector<uint32_t>& references);

}  // namespace tenure::runtime
