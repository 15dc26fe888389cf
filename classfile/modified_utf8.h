#pragma once

#include <string>
#include <string_view>

namespace tenure::classfile {

// JVMS 4.4.7. Unlike UTF-8, U+0000 takes two bytes, and each half of a surrogate pair is encoded on its own.

std::string to_modified_utf8(std::u16string_view text);
size_t modified_utf8_length(std::u16string_view text);

// Also takes the four-byte forms of standard UTF-8. A byte that starts no character stands for itself, as in Latin-1.
std::u16string to_utf16(std::string_view modified_utf8);

// Class files before version 48 may use more bytes for a character than it needs.
bool is_modified_utf8(std::string_view bytes, bool allow_overlong = false);

}  // namespace tenure::classfile
