file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(pqsig_bench ${sources})
target_compile_options(pqsig_bench PRIVATE -Wall -Wextra)
target_link_libraries(pqsig_bench PRIVATE pqsig_internal benchmark::benchmark_main)
