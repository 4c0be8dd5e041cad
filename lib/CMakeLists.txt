# Kernels for another processor compile to nothing, so every one is listed everywhere.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
list(FILTER core_sources EXCLUDE REGEX /core/standalone/)
# These rooms run a few times in each check, and are half the size with -Os. Only the hasher and base64 work
# byte by byte on large inputs.
file(GLOB_RECURSE cold_sources CONFIGURE_DEPENDS
  core/base/openssl.cpp core/base/patterns.cpp core/base/utf8.cpp core/schemes/standard/*.cpp core/registry/*.cpp
  core/schemes/hybrid.cpp core/schemes/key_checks.cpp core/schemes/scheme.cpp
  core/encoding/*.cpp core/keys/*.cpp core/content/*.cpp core/containers/*.cpp core/verdict/*.cpp core/policy/*.cpp)
list(FILTER cold_sources EXCLUDE REGEX "/(hasher|base64)[.]cpp$")
list(REMOVE_ITEM core_sources ${cold_sources})
file(GLOB sources CONFIGURE_DEPENDS os/*.cpp os/${PQSIG_SYSTEM}/*.cpp files/*.cpp peers/*/*.cpp)
# Each has a private name that a neighbour uses too.
set(clashing_sources core/policy/refusals.cpp core/schemes/mq/rainbow_keys.cpp files/leaks.cpp os/windows_rules.cpp)

# For the library's own sources, and for the command, tests and benchmarks, which may also use headers that are
# not installed.
add_library(pqsig_private INTERFACE)
target_include_directories(pqsig_private INTERFACE include core)
target_compile_definitions(pqsig_private INTERFACE _FILE_OFFSET_BITS=64 $<$<BOOL:${PQSIG_CT_MARKS}>:PQSIG_CT_MARKS>)
target_link_libraries(pqsig_private INTERFACE OpenSSL::Crypto)

function(compile_as_library target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # Fused multiply-adds would make pqsigRM's decoder differ between processors. With a section for each function,
  # a program links only those that it uses.
  target_compile_options(${target} PRIVATE ${PQSIG_WARNINGS} -ffp-contract=off -ffunction-sections -fdata-sections
    $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition> -fstack-protector-strong)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:pqsig_private>)
  if(PQSIG_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE ${PQSIG_COMMON_HEADERS})
  endif()
endfunction()

function(optimise_for_size target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Os>)
endfunction()

add_library(pqsig_core_objects OBJECT ${core_sources})
compile_as_library(pqsig_core_objects)
# A kernel's machine code should not depend on its neighbours. In zk, inlining across sources only adds size.
file(GLOB_RECURSE tuned_sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} core/kernels/*/*.cpp core/schemes/zk/*.cpp)
compile_by_folder(pqsig_core_objects ${tuned_sources} ${clashing_sources})
# UBSan takes minutes to compile these unrolled networks. It checks the same loops in portable/sort.cpp.
if(CMAKE_CXX_FLAGS MATCHES "sanitize=address,undefined")
  set_source_files_properties(core/kernels/avx2/sort.cpp core/kernels/avx512/sort.cpp
    PROPERTIES COMPILE_OPTIONS -fno-sanitize=undefined)
endif()
set_source_files_properties(core/base/version.cpp PROPERTIES COMPILE_DEFINITIONS PQSIG_VERSION="${PROJECT_VERSION}")
add_library(pqsig_cold_objects OBJECT ${cold_sources})
compile_as_library(pqsig_cold_objects)
compile_by_folder(pqsig_cold_objects ${clashing_sources})
optimise_for_size(pqsig_cold_objects)
target_link_libraries(pqsig_cold_objects PRIVATE nlohmann_json::nlohmann_json)
set(core_objects $<TARGET_OBJECTS:pqsig_core_objects> $<TARGET_OBJECTS:pqsig_cold_objects>)

# The core alone, with no operating system behind it.
add_library(pqsig_core STATIC EXCLUDE_FROM_ALL ${core_objects} core/standalone/host.cpp)
compile_as_library(pqsig_core)
set_target_properties(pqsig_core PROPERTIES DISABLE_PRECOMPILE_HEADERS ON) # It has one small source.
target_link_libraries(pqsig_core INTERFACE pqsig_private)

add_library(pqsig ${core_objects} ${sources})
add_library(pqsig::pqsig ALIAS pqsig)
compile_as_library(pqsig)
compile_by_folder(pqsig ${clashing_sources})
optimise_for_size(pqsig) # Its own sources wait on the system, or on the core.
# Releases keep the source interface, but their structs grow: so each minor release has a soname of its own.
set_target_properties(pqsig PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(pqsig PUBLIC cxx_std_17)
target_include_directories(pqsig
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE .)
target_link_libraries(pqsig PRIVATE OpenSSL::Crypto Threads::Threads)

add_library(pqsig_internal INTERFACE)
target_include_directories(pqsig_internal INTERFACE .)
target_link_libraries(pqsig_internal INTERFACE pqsig pqsig_private Threads::Threads)

# Outside a release, libpqsig-verify relies on an ELF linker and objcopy. Inside another project it is built only if
# it is linked.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" OR PQSIG_SELF_CONTAINED)
  add_subdirectory(c)
  if(NOT top_level)
    set_target_properties(pqsig_c_objects pqsig_verify pqsig_verify_static PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endif()
