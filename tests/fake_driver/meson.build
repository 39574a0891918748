# Put this folder's build in LD_LIBRARY_PATH, and the CUDA back end runs without a GPU.
add_languages('cpp', native: false)

emulated_kernels = []
foreach module : gpu_modules
  emulated_kernels += configure_file(
    input: 'module.cpp.in',
    output: module.underscorify() + '.cpp',
    configuration: {'FILE': module, 'NAME': module.underscorify()},
  )
endforeach

fake_driver = shared_library('cuda', 'driver.c', 'fatbin.c', 'fibers.c', emulated_kernels,
  soversion: '1',
  include_directories: top,
  dependencies: [cuda_headers, threads, dependency('dl')],
  c_args: ['-U_FORTIFY_SOURCE', '-Wno-unused-parameter'],
  # A misaligned vector access is a fault on a GPU, so it is one here.
  cpp_args: ['-fvisibility=hidden', '-fno-strict-aliasing', '-fsanitize=alignment',
             '-fsanitize-undefined-trap-on-error', '-Wno-unknown-pragmas'],
  override_options: ['cpp_std=c++17', 'optimization=1', 'warning_level=0', 'b_sanitize=none'],
)
fake_driver_path = meson.current_build_dir()
