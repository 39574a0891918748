nvcc = find_program('nvcc', required: get_option('cuda'))
gpu = declare_dependency(dependencies: core)
