# Stops configuring over something that the user can put right. `codegen test` shows the file that
# this leaves, in place of CMake's log.
function(optest_refuse)
  string(CONCAT text ${ARGV})
  file(WRITE "${CMAKE_BINARY_DIR}/refusal.txt" "${text}")
  message(FATAL_ERROR "${text}")
endfunction()
