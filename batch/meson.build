# What the command and the plug-in share.
batch_library = static_library('batch',
  'batch.c',
  'command_line.c',
  'console.c',
  'crew.c',
  'diagnosis.c',
  'draft.c',
  'file_types.c',
  'gpu_memory.c',
  'inputs.c',
  'paths.c',
  'shares.c',
  'truncation.c',
  'wire.c',
  system / 'find_gimp.c',
  system / 'machine.c',
  dependencies: recipes,
)
batch = declare_dependency(link_with: batch_library, dependencies: recipes)

# The formats' libraries are opened at run time: only their headers are needed.
format_headers = []
foreach name : ['libheif', 'libjxl', 'libpng', 'libtiff-4', 'libwebp', 'OpenEXR', 'zlib']
  format_headers += dependency(name, include_type: 'system').partial_dependency(compile_args: true)
endforeach
# libjpeg's structures differ between its builds, so the plug-in has its own, hidden from GIMP's.
libjpeg = declare_dependency(
  dependencies: dependency('libjpeg', static: true, include_type: 'system'),
  link_args: '-Wl,--exclude-libs,libjpeg.a',
)
gmodule = dependency('gmodule-no-export-2.0', include_type: 'system')

contents = declare_dependency(
  link_with: static_library('contents',
    'contents/contents.c',
    'contents/exr.c',
    'contents/headers.c',
    'contents/heif.c',
    'contents/inspect.c',
    'contents/jpeg.c',
    'contents/jpeg_extras.c',
    'contents/jxl.c',
    'contents/library.c',
    'contents/losses.c',
    'contents/png.c',
    'contents/tiff.c',
    'contents/webp.c',
    dependencies: [batch, format_headers, gmodule, libjpeg],
  ),
  dependencies: [batch, gmodule, libjpeg],
)
