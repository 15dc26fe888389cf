#include "runtime/heap_dump/hprof_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "platform/clock.h"

namespace tenure::runtime {
namespace {

constexpr size_t kHprofBufferBytes = size_t{1} << 20;

[[noreturn]] void throw_file_error(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

}  // namespace

HprofFile::HprofFile(const std::string& path)
    : buffer_(kHprofBufferBytes), descriptor_(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)) {
  if (descriptor_ < 0) throw_file_error("Unable to create " + path);
  put_bytes("JAVA PROFILE 1.0.2");
  put_u1(0);
  put_u4(kIdBytes);
  put(platform::epoch_nanos() / platform::kNanosPerMilli, sizeof(int64_t));
}

HprofFile::~HprofFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

void HprofFile::begin(Record tag, size_t body_bytes) {
  segment_body_ = 0;
  put_u1(static_cast<uint8_t>(tag));
  put_u4(0);
  put_u4(body_bytes);
}

// A segment takes entries for as long as its length is still in the buffer, to be corrected. An entry that is larger
// than the buffer has a segment to itself, so the file is never read or revisited.
void HprofFile::begin(Entry tag, size_t body_bytes) {
  const size_t bytes = 1 + body_bytes;
  if (segment_body_ == 0 || used_ + bytes > buffer_.size()) {
    flush();
    begin(Record::kSegment, 0);
    segment_body_ = used_;
  }
  store(segment_body_ - sizeof(uint32_t), used_ - segment_body_ + bytes, sizeof(uint32_t));
  put_u1(static_cast<uint8_t>(tag));
}

void HprofFile::put_bytes(std::string_view bytes) {
  while (!bytes.empty()) {
    if (used_ == buffer_.size()) flush();
    const size_t count = bytes.copy(buffer_.data() + used_, buffer_.size() - used_);
    used_ += count;
    bytes.remove_prefix(count);
  }
}

uint64_t HprofFile::finish() {
  begin(Record::kEnd, 0);
  flush();
  if (close(std::exchange(descriptor_, -1)) != 0) throw_file_error("Dump file is incomplete");
  return written_;
}

void HprofFile::flush() {
  for (size_t done = 0; done < used_;) {
    const ssize_t count = write(descriptor_, buffer_.data() + done, used_ - done);
    if (count < 0 && errno != EINTR) throw_file_error("Dump file is incomplete");
    if (count > 0) done += count;
  }
  written_ += std::exchange(used_, 0);
  segment_body_ = 0;
}

}  // namespace tenure::runtime
