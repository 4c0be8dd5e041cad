# Kernels for another processor compile to nothing, so every source is listed everywhere.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(pqsig ${sources})
add_library(pqsig::pqsig ALIAS pqsig)
# Releases keep the source interface, but their structs grow: so each minor release has a soname of its own.
set_target_properties(pqsig PROPERTIES POSITION_INDEPENDENT_CODE ON
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(pqsig PUBLIC cxx_std_17)
target_include_directories(pqsig
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
# Fused multiply-adds would make pqsigRM's decoder differ between processors.
target_compile_options(pqsig PRIVATE ${PQSIG_WARNINGS} -ffp-contract=off
  $<$<NOT:$<PLATFORM_ID:Darwin>>:-fno-semantic-interposition> -fstack-protector-strong)
target_compile_definitions(pqsig PRIVATE _FILE_OFFSET_BITS=64 $<$<BOOL:${PQSIG_CT_MARKS}>:PQSIG_CT_MARKS>)
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS PQSIG_VERSION="${PROJECT_VERSION}")
target_link_libraries(pqsig PRIVATE OpenSSL::Crypto Threads::Threads)
if(PQSIG_PRECOMPILE)
  target_precompile_headers(pqsig PRIVATE ${PQSIG_COMMON_HEADERS})
endif()

# For the command, tests and benchmarks, which may also use headers that are not installed.
add_library(pqsig_internal INTERFACE)
target_include_directories(pqsig_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(pqsig_internal INTERFACE _FILE_OFFSET_BITS=64
  $<$<BOOL:${PQSIG_CT_MARKS}>:PQSIG_CT_MARKS>)
target_link_libraries(pqsig_internal INTERFACE pqsig OpenSSL::Crypto Threads::Threads)
