#include "plugin/files/exr_primaries.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "recipes/refusal.h"

/* Those that the input stated, or else the profile's, under its white of D50. */
static TsPrimaries primaries_of(const TsFilePicture *picture, const Babl *space)
{
    if (picture->contents.faults.primaries.xy[0] && !picture->is_recoloured)
        return picture->contents.faults.primaries;
    static const float corners[4][3] = {{1, 1, 1}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    float xyz[4][3];
    babl_process(
        babl_fish(babl_format_with_space("RGB float", space), babl_format("CIE XYZ float")),
        corners, xyz, 4);
    TsPrimaries primaries = {0};
    for (size_t index = 0; index < G_N_ELEMENTS(primaries.xy); index++) {
        const float *corner = xyz[index / 2];
        primaries.xy[index] = corner[index % 2] / (corner[0] + corner[1] + corner[2]);
    }
    return primaries;
}

/* Of the attribute's numbers, or 0. */
static off_t find_place(int file)
{
    static const char label[] = "chromaticities\0chromaticities\0\x20\0\0";
    char header[1024] = {0};
    ssize_t size = read(file, header, sizeof header);
    for (ssize_t end = sizeof label; end <= size; end++)
        if (memcmp(header + end - sizeof label, label, sizeof label) == 0)
            return end;
    return 0;
}

bool ts_exr_correct_primaries(const TsFilePicture *picture, const char *path, GError **error)
{
    const Babl *space =
        babl_format_get_space(gimp_drawable_get_format(GIMP_DRAWABLE(picture->layer)));
    g_autoptr(GimpColorProfile) own = gimp_image_get_color_profile(picture->image);
    if (!own || gimp_color_profile_is_gray(own) || space == babl_space("sRGB"))
        return true;
    TsPrimaries primaries = primaries_of(picture, space);
    float numbers[8]; /* white comes last */
    G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);
    for (size_t index = 0; index < G_N_ELEMENTS(numbers); index++)
        numbers[index] = (float)primaries.xy[(index + 2) % G_N_ELEMENTS(numbers)];
    g_autofd int file = g_open(path, O_RDWR, 0);
    off_t place = find_place(file);
    if (!place)
        ts_lose(picture->contents.losses, "the colours' primaries");
    return !place || pwrite(file, numbers, sizeof numbers, place) == sizeof numbers ||
           ts_refuse(error, "cannot write it: %s", g_strerror(errno));
}
