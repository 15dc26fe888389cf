tenure_layer(gc platform spdlog::spdlog)

# Compaction counts bits for every reference it updates. Without this, x86-64 does that by a library call.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  target_compile_options(gc PRIVATE -mpopcnt)
endif()

file(GLOB registered CONFIGURE_DEPENDS */*_heap.h log/*_lines.h)
list(LENGTH registered count)
set_source_files_properties(collectors.cpp log/unified_lines.cpp PROPERTIES COMPILE_DEFINITIONS REGISTERED=${count})
