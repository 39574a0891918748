project('tessera', 'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.1',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release', 'b_ndebug=if-release'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_DEFAULT_SOURCE',
  '-DTESSERA_VERSION="@0@"'.format(meson.project_version()),
  '-Wshadow', '-Wvla', '-Wmissing-prototypes', '-Wno-missing-field-initializers',
  language: 'c',
)

# What is for one system alone lies in files or folders of this name.
is_windows = host_machine.system() == 'windows'
system = is_windows ? 'windows' : 'posix'
if not is_windows
  # The plug-in lends its functions to its dialogs, but no library may stand in for one.
  add_project_arguments('-fvisibility=protected', language: 'c')
else
  add_project_arguments('-D_USE_MATH_DEFINES', '-DWIN32_LEAN_AND_MEAN', '-D_WIN32_WINNT=0x0A00',
    language: ['c', 'cpp'],
  )
  # GIMP is built by either compiler, so it may not ship this one's run-time libraries.
  add_project_link_arguments('-static', language: 'c')
endif

top = include_directories('.')
libm = cc.find_library('m', required: false)

subdir('platform')
subdir('core')
subdir('filters')
subdir('cpu_fallback')
subdir('gpu')
subdir('engine')
if is_windows
  subdir('setup')
endif

gimpui = dependency('gimpui-3.0', required: get_option('gimp'), include_type: 'system')
if gimpui.found()
  subdir('os')
  subdir('gegl')
  subdir('recipes')
  subdir('batch')
  subdir('ui')
  subdir('plugin')
  subdir('bin')
  subdir('po')
endif

# The pages that Help opens.
python = import('python').find_installation('python3',
  modules: ['markdown_it', 'mdit_py_plugins'], required: false)
has_manual = gimpui.found() and python.found()
if has_manual
  manual = custom_target('manual',
    command: [python, files('tools/manual'), '@OUTPUT@', '@DEPFILE@'],
    output: 'manual',
    depfile: 'manual.d',
    install: true,
    install_dir: get_option('datadir') / 'tessera',
  )
endif

if get_option('tests')
  subdir('tests')
  subdir('bench')
  if not is_windows
    subdir('tools')
  endif
endif

summary({
  'CUDA back end': nvcc.found() ? 'yes' : 'no: building for the CPU only, as nvcc is missing or disabled',
  'GIMP plug-in': gimpui.found(),
  'Manual': has_manual,
})
