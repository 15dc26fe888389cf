#pragma once

#include <string>
#include <vector>

#include "gc/events.h"

namespace tenure::gc::log {

// The lines with which HotSpot describes a heap, at exit and around a pause. They are the same from JDK 8 to 17.
//
//    def new generation   total 9216K, used 448K [0x00000000fec00000, 0x00000000ff600000, 0x00000000ff600000)
//     eden space 8192K,   0% used [0x00000000fec00000, 0x00000000fec00000, 0x00000000ff400000)
std::vector<std::string> heap_summary(const HeapSnapshot& heap);

}  // namespace tenure::gc::log
