"""Filters from their definitions, on arrays of (rows, columns, channels) working values."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

PAD_MODES = {"clamp": "edge", "mirror": "reflect", "wrap": "wrap", "zero": "constant"}


def has_alpha(pixels):
    return pixels.shape[2] % 2 == 0


def on_colour(function, pixels):
    colours = pixels.shape[2] - has_alpha(pixels)
    return np.concatenate([function(pixels[..., :colours]), pixels[..., colours:]], axis=2)


def premultiplied(pixels):
    return on_colour(lambda c: c * pixels[..., -1:], pixels) if has_alpha(pixels) else pixels


def straightened(pixels):
    if not has_alpha(pixels):
        return pixels
    return on_colour(lambda c: c / np.maximum(pixels[..., -1:], 1e-300), pixels)


def from_srgb(v):
    return np.where(v <= 0.04045, v / 12.92, ((np.abs(v) + 0.055) / 1.055) ** 2.4)


def to_srgb(v):
    return np.where(v <= 0.0031308, v * 12.92, 1.055 * np.abs(v) ** (1 / 2.4) - 0.055)


def correlate(pixels, along_row, down_column, border="clamp"):
    for axis, weights in ((1, along_row), (0, down_column)):
        padding = [(0, 0)] * 3
        padding[axis] = (len(weights) // 2,) * 2
        padded = np.pad(pixels, padding, PAD_MODES[border])
        pixels = sliding_window_view(padded, len(weights), axis) @ np.asarray(weights, float)
    return pixels


def mean(pixels, weights, border="clamp"):
    weights = np.asarray(weights) / np.sum(weights)
    return straightened(correlate(premultiplied(pixels), weights, weights, border))


def gaussian(pixels, sigma, border="clamp"):
    reach = int(6 * sigma) + 1
    return mean(pixels, np.exp(-(np.arange(-reach, reach + 1) ** 2) / (2 * sigma**2)), border)


def sobel(pixels):
    gx = correlate(pixels, [-1, 0, 1], [1, 2, 1]) / 4
    gy = correlate(pixels, [1, 2, 1], [-1, 0, 1]) / 4
    return gx, gy


def gradient(pixels):
    magnitude = np.hypot(*sobel(premultiplied(pixels)))
    return on_colour(lambda c: magnitude[..., : c.shape[2]], pixels)


def normal_map(heights, strength):
    gx, gy = sobel(heights)
    normals = np.concatenate([-strength * gx, strength * gy, np.ones_like(gx)], axis=2)
    return 0.5 + normals / np.linalg.norm(normals, axis=2, keepdims=True) / 2


def median(opaque, radius):
    padded = np.pad(opaque, [(radius, radius)] * 2 + [(0, 0)], "edge")
    return np.median(sliding_window_view(padded, (2 * radius + 1,) * 2, (0, 1)), axis=(3, 4))
