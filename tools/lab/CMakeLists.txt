find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
find_file(CHART_JS chart.min.js PATH_SUFFIXES share/javascript/chart.js REQUIRED DOC "Chart.js 3, for the report")

# The report is one file, so the executable holds the page with its style, its scripts and the chart library.
function(read_page_part variable)
  set(whole "")
  foreach(file ${ARGN})
    file(READ ${file} text)
    string(APPEND whole "${text}")
  endforeach()
  set(${variable} "${whole}" PARENT_SCOPE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
endfunction()

read_page_part(chart_library ${CHART_JS})
read_page_part(style page/report.css)
read_page_part(script page/elements.js page/chart_style.js page/time_axis.js page/timelines.js page/curves.js
               page/report.js)
read_page_part(page page/report.html)
set(data [[)page"; const char* const kPageAfterData = R"page(]])
string(CONFIGURE "${page}" page @ONLY)
file(CONFIGURE OUTPUT page_text.cpp @ONLY CONTENT [[
#include "tools/lab/output/page_text.h"
namespace tenure::lab {
const char* const kPageBeforeData = R"page(@page@)page";
}
]])

tenure_layer(lab nlohmann_json::nlohmann_json ZLIB::ZLIB)
target_sources(lab PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page_text.cpp)

add_executable(tenure-lab main.cpp)
target_link_libraries(tenure-lab PRIVATE lab CLI11::CLI11)
target_compile_definitions(tenure-lab PRIVATE TENURE_VERSION="${PROJECT_VERSION}")
target_compile_options(tenure-lab PRIVATE -O0) # It only parses options, and CLI11 is slow to optimise.
