cmake_minimum_required(VERSION 3.22)
project(colouring LANGUAGES CXX)

find_package(coppice REQUIRED COMPONENTS parallel)

add_executable(colouring colouring.cpp)
target_link_libraries(colouring PRIVATE coppice::parallel)
