#pragma once

#include <string>
#include <string_view>

namespace tenure::vm {

// A small UTF-8 file, without its byte-order mark. Throws UsageError, which calls the file by its `purpose`.
std::string read_text_file(const std::string& path, std::string_view purpose);

}  // namespace tenure::vm
