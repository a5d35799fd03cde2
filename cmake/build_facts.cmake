# Writes what run.json records of the build. The file is touched only when its text changes.
set(commit "")
find_package(Git QUIET)
if(GIT_FOUND AND EXISTS "${SOURCE}/.git")
    execute_process(COMMAND "${GIT_EXECUTABLE}" describe --always --dirty --abbrev=12 --exclude=*
        WORKING_DIRECTORY "${SOURCE}" OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE
        ERROR_QUIET)
endif()
if(commit STREQUAL "")
    set(commit unknown)
endif()

file(CONFIGURE OUTPUT "${OUTPUT}" @ONLY CONTENT [[
#include <string_view>
constexpr std::string_view build_version = "@VERSION@";
constexpr std::string_view build_commit = "@commit@";
constexpr std::string_view build_compiler = "@COMPILER@";
constexpr std::string_view build_flags = R"flags(@FLAGS@)flags";
]])
