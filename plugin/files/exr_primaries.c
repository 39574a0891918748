#include "plugin/files/exr_primaries.h"

#include <errno.h>
#include <glib/gstdio.h>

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
static long find_place(FILE *file)
{
    static const char label[] = "chromaticities\0chromaticities\0\x20\0\0";
    char header[1024] = {0};
    size_t size = fread(header, 1, sizeof header, file);
    for (size_t end = sizeof label; end <= size; end++)
        if (memcmp(header + end - sizeof label, label, sizeof label) == 0)
            return (long)end;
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
    FILE *file = g_fopen(path, "r+b");
    long place = file ? find_place(file) : 0;
    if (!place)
        ts_lose(picture->contents.losses, "the colours' primaries");
    bool failed =
        place && (fseek(file, place, SEEK_SET) || !fwrite(numbers, sizeof numbers, 1, file));
    failed |= file && fclose(file) != 0;
    return !failed || ts_refuse(error, "cannot write it: %s", g_strerror(errno));
}
