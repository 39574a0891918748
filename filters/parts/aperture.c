#include "filters/parts/aperture.h"

#include <math.h>

TsAperture ts_aperture(int blades, double angle)
{
    TsAperture aperture = {blades < 3 ? 0 : blades};
    for (int side = 0; side < aperture.sides; side++) {
        double turn = (angle / 360 + (double)side / blades) * 2 * M_PI;
        aperture.facing[side][0] = cos(turn);
        aperture.facing[side][1] = sin(turn);
    }
    return aperture;
}

double ts_aperture_distance(const TsAperture *aperture, double x, double y)
{
    double distance = aperture->sides ? 0 : sqrt(x * x + y * y);
    for (int side = 0; side < aperture->sides; side++)
        distance = fmax(distance, x * aperture->facing[side][0] + y * aperture->facing[side][1]);
    return distance;
}

double ts_aperture_extent(const TsAperture *aperture)
{
    return aperture->sides ? 1 / cos(M_PI / aperture->sides) : 1;
}

double ts_aperture_area(const TsAperture *aperture)
{
    return aperture->sides ? aperture->sides * tan(M_PI / aperture->sides) : M_PI;
}
