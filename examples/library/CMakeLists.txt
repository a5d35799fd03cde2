cmake_minimum_required(VERSION 3.22)
project(library_examples LANGUAGES CXX)

find_package(coppice REQUIRED COMPONENTS cli)

add_executable(knapsack knapsack.cpp)
target_link_libraries(knapsack PRIVATE coppice::parallel)

add_executable(subset_sum subset_sum.cpp)
target_link_libraries(subset_sum PRIVATE coppice::cli)

if(TARGET coppice::mpi)
    add_executable(cluster cluster.cpp)
    target_link_libraries(cluster PRIVATE coppice::mpi)
endif()
