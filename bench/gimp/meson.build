shared_module('copy', 'copy.c', name_prefix: '', dependencies: gegl)
