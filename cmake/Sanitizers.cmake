# A toolchain file: Clang, with assertions and the address and undefined-behaviour sanitizers.
set(CMAKE_CXX_COMPILER clang++-22)
set(CMAKE_CXX_FLAGS_INIT "-fsanitize=address,undefined -fno-sanitize-recover=all")
set(CMAKE_BUILD_TYPE Debug CACHE STRING "")
set(CMAKE_CXX_FLAGS_DEBUG "-g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS" CACHE STRING "")
set(WARGAUGE_SANITIZED ON CACHE BOOL "")
set(WARGAUGE_WERROR ON CACHE BOOL "")
