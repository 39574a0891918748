# With this library in its reach, the CUDA back end runs without a GPU.
add_languages('cpp', native: false)

emulated_kernels = []
foreach module : gpu_modules
  emulated_kernels += configure_file(
    input: 'module.cpp.in',
    output: module.underscorify() + '.cpp',
    configuration: {'FILE': module, 'NAME': module.underscorify()},
  )
endforeach

fake_driver = shared_library(is_windows ? 'nvcuda' : 'cuda',
  'driver.c', 'fatbin.c', 'fibers.c', system + '.c', emulated_kernels,
  kwargs: is_windows ? {'name_prefix': '', 'link_args': '-static'} : {'soversion': '1'},
  include_directories: top,
  dependencies: [cuda_headers, platform],
  c_args: ['-U_FORTIFY_SOURCE', '-Wno-unused-parameter'],
  # A misaligned vector access is a fault on a GPU, so it is one here.
  cpp_args: ['-fvisibility=hidden', '-fno-strict-aliasing', '-fsanitize=alignment',
             '-fsanitize-undefined-trap-on-error', '-Wno-unknown-pragmas'],
  override_options: ['cpp_std=c++17', 'optimization=1', 'warning_level=0', 'b_sanitize=none'],
)
with_fake_driver = (is_windows ? {'FAKE_DRIVER_FILE': fake_driver.full_path()}
                               : {'LD_LIBRARY_PATH': meson.current_build_dir()})
