#pragma once

namespace tenure::lab {

// The files of page/ and the chart library, which the build joins into one text around the report's data.
extern const char* const kPageBeforeData;
extern const char* const kPageAfterData;

}  // namespace tenure::lab
