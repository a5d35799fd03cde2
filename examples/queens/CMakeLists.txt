cmake_minimum_required(VERSION 3.22)
project(queens LANGUAGES CXX)

# An installed Coppice, or with -DCOPPICE_GIT_URL=... one that is fetched and built here.
if(COPPICE_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(coppice GIT_REPOSITORY "${COPPICE_GIT_URL}" GIT_TAG origin/HEAD)
    FetchContent_MakeAvailable(coppice)
else()
    find_package(coppice REQUIRED COMPONENTS parallel)
endif()

add_executable(queens queens.cpp)
target_link_libraries(queens PRIVATE coppice::parallel)
