# The shared library of the release archives, which holds libcrypto and the C++ runtime. Each system has its own
# way to export only what c.h declares.
target_link_libraries(pqsig_verify PRIVATE Threads::Threads)
if(WIN32)
  list(JOIN functions "\n" names)
  file(CONFIGURE OUTPUT exports.def CONTENT "LIBRARY pqsig-verify.dll\nEXPORTS\n${names}\n")
  target_sources(pqsig_verify PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/exports.def)
  set_target_properties(pqsig_verify PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
elseif(APPLE)
  # Zig's linker ignores a list of exports. So everything is compiled as hidden, except for what this declares.
  file(CONFIGURE OUTPUT exports.h CONTENT
    "#pragma GCC visibility push(default)\n#include \"pqsig/c.h\"\n#pragma GCC visibility pop\n")
  target_compile_options(pqsig_c_objects PRIVATE -include ${CMAKE_CURRENT_BINARY_DIR}/exports.h)
  set_target_properties(pqsig_verify PROPERTIES INSTALL_NAME_DIR @rpath BUILD_WITH_INSTALL_NAME_DIR ON)
else()
  # It is never unloaded, because libcrypto leaves code to run at the end of each thread that has used it.
  target_link_options(pqsig_verify PRIVATE LINKER:--version-script=${exports} LINKER:-z,nodelete LINKER:-z,defs)
endif()
