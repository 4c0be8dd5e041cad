set(PQSIG_REFERENCE_VECTORS "${PROJECT_SOURCE_DIR}/../shared/vectors" CACHE PATH
  "Outputs of the papers' own programs; the tests that read them are skipped where it is absent")
set(PQSIG_TEST_TAG "" CACHE STRING "Build only the test files that use this Catch2 tag, such as [kat]")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(pqsig_test_support STATIC ${support_sources})
target_include_directories(pqsig_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(pqsig_test_support
  PUBLIC PQSIG_CATCH2_MAJOR=${Catch2_VERSION_MAJOR}
  PRIVATE PQSIG_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PQSIG_REFERENCE_VECTORS="${PQSIG_REFERENCE_VECTORS}")
# Catch2's macros take three times as long to compile at -O3, and the work is in the library.
target_compile_options(pqsig_test_support PUBLIC -Wall -Wextra $<IF:$<CXX_COMPILER_ID:GNU>,-Og,-O0>)
target_link_libraries(pqsig_test_support PUBLIC pqsig_internal Catch2::Catch2 PRIVATE nlohmann_json::nlohmann_json)

# Catch2 2 ships its main() compiled for the host only, and not in every distribution.
if(Catch2_VERSION_MAJOR EQUAL 2 AND (CMAKE_CROSSCOMPILING OR NOT TARGET Catch2::Catch2WithMain))
  file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  target_sources(pqsig_test_support PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
else()
  target_link_libraries(pqsig_test_support PUBLIC Catch2::Catch2WithMain)
endif()

include(Catch)
function(add_tagged_sources target)
  foreach(source IN LISTS ARGN)
    file(READ ${source} text)
    string(FIND "${text}" "${PQSIG_TEST_TAG}" tagged)
    if(tagged GREATER_EQUAL 0 OR NOT source MATCHES "_test[.]cpp$")
      target_sources(${target} PRIVATE ${source})
    endif()
  endforeach()
endfunction()

function(add_catch_tests target)
  add_executable(${target})
  add_tagged_sources(${target} ${ARGN})
  compile_by_folder(${target})
  if(PQSIG_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE ${PQSIG_COMMON_HEADERS} support/catch.h)
  endif()
  target_link_libraries(${target} PRIVATE pqsig_test_support)
  if(NOT CMAKE_CROSSCOMPILING)
    catch_discover_tests(${target} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT 900)
  endif()
endfunction()

file(GLOB_RECURSE scheme_tests CONFIGURE_DEPENDS
  base/*.cpp kernels/*.cpp math/*.cpp schemes/*.cpp registry/*.cpp conformance/*.cpp)
add_catch_tests(pqsig_scheme_tests ${scheme_tests})

file(GLOB file_tests CONFIGURE_DEPENDS
  encoding/*.cpp openssh/*.cpp verdict/*.cpp os/*.cpp os/posix/*.cpp files/*.cpp identify/*.cpp)
add_catch_tests(pqsig_file_tests ${file_tests})

# A sanitizer's or a fuzzer's runtime would bring imports of its own.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
  add_executable(pqsig_core_alone core_alone/main.cpp)
  target_link_libraries(pqsig_core_alone PRIVATE pqsig_core)
  add_test(NAME core-alone
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/core_alone/check.sh $<TARGET_FILE:pqsig_core_alone> $<TARGET_FILE:pqsig_core>)
  target_link_options(pqsig_core_alone PRIVATE LINKER:--gc-sections)
endif()

if(PQSIG_BUILD_APP)
  file(GLOB cli_tests CONFIGURE_DEPENDS cli/*.cpp)
  add_catch_tests(pqsig_cli_tests ${cli_tests})
  set_source_files_properties(cli/bench_test.cpp PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/app)
  add_library(pqsig_faults MODULE cli/preload/faults.cpp)
  target_compile_options(pqsig_faults PRIVATE -fno-sanitize=all -U_FORTIFY_SOURCE)
  target_link_libraries(pqsig_faults PRIVATE ${CMAKE_DL_LIBS})
  add_dependencies(pqsig_cli_tests pqsig_command pqsig_faults)
  set_source_files_properties(cli/shell.cpp PROPERTIES COMPILE_DEFINITIONS
    "PQSIG_FOLDER=\"$<TARGET_FILE_DIR:pqsig_command>\";PQSIG_FAULTS=\"$<TARGET_FILE:pqsig_faults>\"")
endif()

if(TARGET pqsig_verify)
  target_sources(pqsig_test_support PRIVATE c/verifier.cpp c/same_verdict.cpp)
  target_compile_definitions(pqsig_test_support PRIVATE PQSIG_HAS_C_LIBRARY)
  target_link_libraries(pqsig_test_support PUBLIC pqsig::verify)
  add_tagged_sources(pqsig_file_tests c/verdicts_test.cpp c/boundary_test.cpp c/policy_test.cpp)
  if(PQSIG_BUILD_APP)
    file(GLOB model_tests CONFIGURE_DEPENDS model/*.cpp)
    add_tagged_sources(pqsig_cli_tests c/command_test.cpp ${model_tests})
  endif()
  # A sanitizer has an operator new and symbols of its own.
  if(NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
    add_catch_tests(pqsig_c_memory_tests c/memory_test.cpp c/scarce_memory.cpp)
    add_test(NAME c-symbols COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/c/check-symbols.sh
      $<TARGET_FILE:pqsig_verify> $<TARGET_FILE:pqsig_verify_static>)
  endif()
endif()

compile_by_folder(pqsig_test_support)

add_subdirectory(attacks)

if(PQSIG_CT_MARKS)
  add_executable(pqsig_constant_time constant_time/main.cpp)
  target_link_libraries(pqsig_constant_time PRIVATE pqsig_internal)
endif()

# Declared in every build, so that the linters see it; built only for fuzzing.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(pqsig_fuzz_targets OBJECT EXCLUDE_FROM_ALL ${fuzz_sources})
target_include_directories(pqsig_fuzz_targets PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(pqsig_fuzz_targets PUBLIC pqsig_internal $<TARGET_NAME_IF_EXISTS:pqsig_verify>)
if(PQSIG_FUZZ)
  add_executable(pqsig_fuzz)
  target_link_libraries(pqsig_fuzz PRIVATE pqsig_fuzz_targets)
  target_link_options(pqsig_fuzz PRIVATE -fsanitize=fuzzer)
endif()
