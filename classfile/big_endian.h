#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tenure::classfile {

// Class files are big-endian and unaligned. The caller has checked the bounds.
inline uint16_t load_u2(const uint8_t* at) { return static_cast<uint16_t>(at[0] << 8 | at[1]); }
inline uint32_t load_u4(const uint8_t* at) { return uint32_t{load_u2(at)} << 16 | load_u2(at + 2); }
inline int32_t load_s4(const uint8_t* at) { return static_cast<int32_t>(load_u4(at)); }

inline void store_u2(uint8_t* at, uint32_t value) {
  at[0] = static_cast<uint8_t>(value >> 8);
  at[1] = static_cast<uint8_t>(value);
}

inline void store_u4(uint8_t* at, uint32_t value) {
  store_u2(at, value >> 16);
  store_u2(at + 2, value);
}

inline void append_u1(std::vector<uint8_t>& out, uint64_t value) { out.push_back(static_cast<uint8_t>(value)); }

inline void append_u2(std::vector<uint8_t>& out, uint64_t value) {
  append_u1(out, value >> 8);
  append_u1(out, value);
}

inline void append_u4(std::vector<uint8_t>& out, uint64_t value) {
  append_u2(out, value >> 16);
  append_u2(out, value);
}

inline void append_bytes(std::vector<uint8_t>& out, std::span<const uint8_t> bytes) {
  out.insert(out.end(), bytes.begin(), bytes.end());
}

}  // namespace tenure::classfile
