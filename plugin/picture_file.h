/* Opens a file as one picture: a batch's input, or a recipe's map. */
#pragma once

#include <libgimp/gimp.h>
#include <stdbool.h>

/* The image, once it is loaded, is the caller's to delete. */
bool ts_picture_open(const char *input, GimpImage **image, GimpLayer **source, GError **error);

/* A refusal that ends with GIMP's last error. */
bool ts_refuse_for_gimp(const char *what, GError **error);
