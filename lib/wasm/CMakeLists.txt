# pqsig.wasm: the C interface and the glue beside it. scripts/release/wasm.sh builds this as a project of its own, with
# Emscripten, a libcrypto in PQSIG_LIBCRYPTO and nlohmann/json in PQSIG_HEADERS.
cmake_minimum_required(VERSION 3.18)
project(pqsig_wasm LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
get_filename_component(lib .. ABSOLUTE)

# As an archive, so that only what a verifier reaches is linked. Vector kernels would compile to nothing.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS ${lib}/core/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/core/(kernels/(avx2|avx512|neon)/|base/version[.]cpp)")
add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC ${lib} ${lib}/include ${lib}/core)
target_include_directories(core SYSTEM PUBLIC ${PQSIG_LIBCRYPTO}/include ${PQSIG_HEADERS})
target_link_libraries(core PUBLIC ${PQSIG_LIBCRYPTO}/lib/libcrypto.a)
target_compile_options(core PUBLIC -Os -DNDEBUG -fwasm-exceptions -ffile-prefix-map=${lib}=lib
  -Wall -Wextra -Wpedantic -Wshadow -Wvla -Werror)
target_precompile_headers(core PRIVATE <algorithm> <array> <functional> <map> <memory> <mutex> <optional> <set>
  <stdexcept> <string> <vector>)
set(hot_sources ${core_sources})
list(FILTER hot_sources INCLUDE REGEX "/core/(kernels|math)/")
set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

# It exports what the two headers declare.
set(exports _malloc _free)
foreach(header ${lib}/include/pqsig/c.h ${lib}/wasm/glue.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} declarations)
  string(REGEX MATCHALL "pqsig_[a-z_]+[(]" names "${declarations}")
  list(TRANSFORM names REPLACE "(.*)[(]" "_\\1")
  list(APPEND exports ${names})
endforeach()
list(JOIN exports "," exports)

file(GLOB sources CONFIGURE_DEPENDS *.cpp ${lib}/c/*.cpp)
add_executable(pqsig ${sources} ${lib}/os/clock.cpp)
set_target_properties(pqsig PROPERTIES SUFFIX .wasm)
target_link_libraries(pqsig PRIVATE core)
# The stack comes first in memory, so that an overflow traps and overwrites nothing.
target_link_options(pqsig PRIVATE -O2 -fwasm-exceptions --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=2MB -sSTACK_SIZE=1MB LINKER:--stack-first
  -sEXPORTED_FUNCTIONS=${exports})
