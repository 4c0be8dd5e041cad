file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(pqsig_command ${sources})
set_target_properties(pqsig_command PROPERTIES OUTPUT_NAME pqsig)
target_compile_options(pqsig_command PRIVATE ${PQSIG_WARNINGS} -fstack-protector-strong)
target_include_directories(pqsig_command PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
# Nothing here is hot, and the packages' templates take twice as long to compile at -O3.
target_compile_options(pqsig_command PRIVATE $<$<CONFIG:Release>:-Os>)
target_link_libraries(pqsig_command PRIVATE pqsig_internal CLI11::CLI11 nlohmann_json::nlohmann_json)

compile_by_folder(pqsig_command)
if(PQSIG_PRECOMPILE)
  target_precompile_headers(pqsig_command PRIVATE ${PQSIG_COMMON_HEADERS})
endif()
if(PQSIG_SELF_CONTAINED)
  target_compile_definitions(pqsig_command PRIVATE PQSIG_SELF_CONTAINED)
  # The archives' binaries have a limit on their size, and Zig would turn a plain -Oz into -Os.
  foreach(target pqsig_command pqsig)
    target_compile_options(${target} PRIVATE "SHELL:-Xclang -Oz")
  endforeach()
endif()

# Loading libstdc++, spdlog and {fmt} would add a third to a short run. libcrypto stays dynamic.
# Beside a shared libpqsig, a second copy of the runtime would serve nothing.
if(PQSIG_STATIC_RUNTIME AND NOT (BUILD_SHARED_LIBS OR PQSIG_SELF_CONTAINED OR APPLE))
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-static-libstdc++;-static-libgcc" PQSIG_HAS_STATIC_RUNTIME)
  set(static_runtime ${PQSIG_HAS_STATIC_RUNTIME})
endif()
if(static_runtime)
  target_include_directories(pqsig_command SYSTEM PRIVATE
    $<TARGET_PROPERTY:spdlog::spdlog_header_only,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_definitions(pqsig_command PRIVATE FMT_HEADER_ONLY
    $<TARGET_PROPERTY:spdlog::spdlog_header_only,INTERFACE_COMPILE_DEFINITIONS>)
  target_link_options(pqsig_command PRIVATE -static-libstdc++ -static-libgcc
    LINKER:--as-needed,--gc-sections,--exclude-libs,ALL)
else()
  target_link_libraries(pqsig_command PRIVATE spdlog::spdlog)
endif()
