# The target NAME builds the tests pqsig_NAME, runs them and shows what they found. They are long computations
# that exercise little of the library, so they are no part of the default build or of CTest.
function(add_demonstrations name)
  add_executable(pqsig_${name} EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(pqsig_${name} PRIVATE pqsig_test_support)
  # A source's options come last, so this overrides the level that other tests are compiled at.
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS -O2)
  add_custom_target(${name} COMMAND pqsig_${name} --order decl USES_TERMINAL)
endfunction()

file(GLOB attacks CONFIGURE_DEPENDS *.cpp)
add_demonstrations(attacks ${attacks} ../schemes/zk/model.cpp)

file(GLOB experiments CONFIGURE_DEPENDS experiments/*.cpp)
add_demonstrations(experiments ${experiments})
