nvcc = find_program('nvcc', required: get_option('cuda'))
gpu = declare_dependency(link_with: static_library('gpu', 'without_cuda.c', dependencies: core))
