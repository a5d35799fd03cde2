# cmake -DCOMMAND=... -DSAYS=REGEX [-DNEVER_SAYS=REGEX] [-DMOST_LINES=N] -P expect_failure.cmake
# Passes if the command ends by itself with a failure, and its output is as described.
execute_process(COMMAND ${COMMAND} TIMEOUT 120
                RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
string(REGEX MATCHALL "\n" line_ends "${output}")
list(LENGTH line_ends lines)

if(status STREQUAL "0" OR status MATCHES "timeout")
    message(FATAL_ERROR "expected a failure, and the status was ${status}:\n${output}")
elseif(NOT output MATCHES "${SAYS}")
    message(FATAL_ERROR "the output does not say '${SAYS}':\n${output}")
elseif(NEVER_SAYS AND output MATCHES "${NEVER_SAYS}")
    message(FATAL_ERROR "the output says '${NEVER_SAYS}':\n${output}")
elseif(MOST_LINES AND lines GREATER MOST_LINES)
    message(FATAL_ERROR "the output has ${lines} lines, more than ${MOST_LINES}:\n${output}")
endif()
