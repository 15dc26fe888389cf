#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tenure::runtime {

// The framing of an HPROF 1.0.2 file, written as a stream through one small buffer. All numbers are big-endian.
//
//   file:     | "JAVA PROFILE 1.0.2\0" | u4 size of an id | u8 time | record ...
//   record:   | u1 tag | u4 time | u4 length | body |
//   segment:  a record whose body is a run of entries, each | u1 tag | body |, which never span two segments
class HprofFile {
 public:
  enum class Record : uint8_t {
    kString = 0x01,
    kLoadClass = 0x02,
    kFrame = 0x04,
    kTrace = 0x05,
    kSegment = 0x1C,
    kEnd = 0x2C,
  };
  enum class Entry : uint8_t {
    kFrameRoot = 0x03,
    kNativeStackRoot = 0x04,
    kClassRoot = 0x05,
    kThreadRoot = 0x08,
    kClass = 0x20,
    kInstance = 0x21,
    kReferenceArray = 0x22,
    kPrimitiveArray = 0x23,
    kOtherRoot = 0xFF,
  };
  static constexpr size_t kIdBytes = 8;
  static constexpr size_t kLongestEntryBody = UINT32_MAX - 1;

  // Creates the file for its owner's eyes only, and refuses one that exists. This and all the rest throw
  // std::system_error.
  explicit HprofFile(const std::string& path);
  ~HprofFile();
  HprofFile(const HprofFile&) = delete;
  HprofFile& operator=(const HprofFile&) = delete;

  // Exactly `body_bytes` must be put after either.
  void begin(Record tag, size_t body_bytes);
  void begin(Entry tag, size_t body_bytes);
  uint64_t finish();  // Gives the file's size.

  // The low `bytes` bytes of `bits`.
  void put(uint64_t bits, size_t bytes) {
    if (used_ + bytes > buffer_.size()) [[unlikely]]
      flush();
    store(used_, bits, bytes);
    used_ += bytes;
  }
  void put_u1(uint64_t bits) { put(bits, 1); }
  void put_u2(uint64_t bits) { put(bits, 2); }
  void put_u4(uint64_t bits) { put(bits, 4); }
  void put_id(uint64_t id) { put(id, kIdBytes); }
  void put_bytes(std::string_view bytes);

 private:
  void store(size_t position, uint64_t bits, size_t bytes) {
    for (size_t i = bytes; i-- > 0; bits >>= 8) buffer_[position + i] = static_cast<char>(bits);
  }
  void flush();

  std::vector<char> buffer_;
  size_t used_ = 0;
  size_t segment_body_ = 0;  // Where the body of a segment that can still grow begins in the buffer, or 0.
  uint64_t written_ = 0;
  int descriptor_;
};

}  // namespace tenure::runtime
