# libpqsig-verify: the C interface, the clock, and as much of the core as they reach.
file(GLOB c_sources CONFIGURE_DEPENDS *.cpp)
add_library(pqsig_c_objects OBJECT ${c_sources} ../os/clock.cpp)
compile_as_library(pqsig_c_objects)
optimise_for_size(pqsig_c_objects)
# A precompiled header would count among the objects, which go to the linker below.
set_target_properties(pqsig_c_objects PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
target_include_directories(pqsig_c_objects PRIVATE ..)

set(header ${PROJECT_SOURCE_DIR}/lib/include/pqsig/c.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "pqsig_[a-z0-9_]+[(]" functions "${declarations}")
list(TRANSFORM functions REPLACE "[(]" "")

add_library(pqsig_verify SHARED $<TARGET_OBJECTS:pqsig_c_objects>)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_libraries(pqsig_verify PRIVATE $<BUILD_INTERFACE:pqsig_core>)
# The interface only grows, so its soname does not follow the release.
set_target_properties(pqsig_verify PROPERTIES OUTPUT_NAME pqsig-verify
  EXPORT_NAME verify SOVERSION 1 VERSION 1.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH} LINK_DEPENDS ${exports})
if(PQSIG_SELF_CONTAINED)
  include(self_contained.cmake)
  return()
endif()
target_link_options(pqsig_verify PRIVATE LINKER:--gc-sections LINKER:--version-script=${exports})

# The archive holds one object, which is linked in the same way. Its C++ names are made local, so that they cannot
# clash with a program's own. objcopy does that to GCC's "unique" symbols only once they are weak.
set(object ${CMAKE_CURRENT_BINARY_DIR}/pqsig-verify.o)
list(TRANSFORM functions PREPEND --require-defined= OUTPUT_VARIABLE roots)
# Not CMAKE_LINKER, which is lld wherever that is installed beside clang: its older versions lack these options.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-prog-name=ld OUTPUT_VARIABLE linker OUTPUT_STRIP_TRAILING_WHITESPACE)
add_custom_command(OUTPUT ${object}
  COMMAND ${linker} --relocatable --force-group-allocation --gc-sections ${roots}
    $<TARGET_OBJECTS:pqsig_c_objects> $<TARGET_FILE:pqsig_core> -o ${object}
  COMMAND ${CMAKE_NM} --defined-only --extern-only --format=just-symbols ${object} > defined.txt
  COMMAND ${CMAKE_OBJCOPY} --wildcard --weaken-symbols=defined.txt --weaken-symbol=!pqsig_* ${object}
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=pqsig_* ${object}
  DEPENDS pqsig_c_objects $<TARGET_OBJECTS:pqsig_c_objects> pqsig_core
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(pqsig_verify_static STATIC ${object})
set_target_properties(pqsig_verify_static PROPERTIES
  OUTPUT_NAME pqsig-verify EXPORT_NAME verify_static LINKER_LANGUAGE CXX)

# A C compiler does not add the C++ runtime by itself.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "^(stdc[+][+]|c[+][+]|m)$")
set(PQSIG_CXX_RUNTIME ${runtime} CACHE INTERNAL "The libraries that a C program needs with libpqsig-verify.a")
target_link_libraries(pqsig_verify_static INTERFACE OpenSSL::Crypto Threads::Threads ${runtime})

foreach(name verify verify_static)
  add_library(pqsig::${name} ALIAS pqsig_${name})
  target_include_directories(pqsig_${name} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
