#pragma once

#include <cstdint>
#include <string_view>

#include "classfile/big_endian.h"
#include "classfile/class_file.h"
#include "classfile/error.h"

namespace tenure::classfile {

// Reads big-endian items in order, and throws a ClassFormat error rather than pass the end.
class ByteReader {
 public:
  // `what` names the bytes in messages.
  explicit ByteReader(Bytes bytes, std::string_view what = "attribute")
      : at_(bytes.data()), end_(bytes.data() + bytes.size()), what_(what) {}

  uint8_t u1() { return *take(1); }
  uint16_t u2() { return load_u2(take(2)); }
  uint32_t u4() { return load_u4(take(4)); }
  Bytes bytes(size_t size) { return {take(size), size}; }

  const uint8_t* position() const { return at_; }
  bool at_end() const { return at_ == end_; }
  void expect_end() const {
    if (!at_end()) format_error("Extra bytes at the end of {}", what_);
  }

  // Steps over attributes_count and that many attributes, and gives them.
  Bytes attribute_table() {
    const uint8_t* start = at_;
    for (int count = u2(); count > 0; --count) take(load_u4(take(6) + 2));
    return {start, at_};
  }

 private:
  const uint8_t* take(size_t size) {
    if (size > static_cast<size_t>(end_ - at_)) [[unlikely]]
      format_error("Truncated {}", std::string_view(what_));
    at_ += size;
    return at_ - size;
  }

  const uint8_t* at_;
  const uint8_t* end_;
  std::string_view what_;
};

}  // namespace tenure::classfile
