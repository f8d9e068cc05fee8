"""Fourier transforms of several dimensions, and of short frames."""

from collections.abc import Callable, Sequence

import numpy as np

from codegen.definitions.arrays import Array, finite, given, require

Transform = Callable[..., Array]


def transform(
    of_last: Transform,
    of_others: Transform,
    x: Array,
    sizes: Sequence[int] | None,
    dims: Sequence[int] | None,
    norm: str | None,
) -> Array:
    """The last of the dimensions is the one that is real on one side."""
    dims = given(dims, range(-len(given(sizes, x.shape)), 0))
    lengths = [None if n == -1 else n for n in given(sizes, [None] * len(dims))]
    steps = [(of_others, *its) for its in zip(lengths, dims, strict=True)]
    last = of_last, *steps.pop()[1:]
    ends_real = of_last in (np.fft.irfft, np.fft.hfft)
    for function, length, dim in [*steps, last] if ends_real else [last, *steps]:
        x = function(finite(x), length, dim, norm)
    return x


def _framing(
    size: int, hop: int | None, length: int | None, window: Array | None
) -> tuple[int, Array]:
    window = given(window, np.ones(given(length, size)))
    before = (size - len(window)) // 2
    return given(hop, size // 4), np.pad(window, (before, size - len(window) - before))


def short_time(
    x: Array,
    size: int,
    frames: tuple[int | None, int | None, Array | None],
    is_normalized: bool,
    is_onesided: bool | None,
    gives_complex: bool | None,
) -> Array:
    """`frames` has the hop, the window's length and the window."""
    hop, window = _framing(size, *frames)
    parts = np.lib.stride_tricks.sliding_window_view(finite(x), size, -1)[..., ::hop, :] * finite(
        window
    )
    is_complex = np.iscomplexobj(parts)
    function = np.fft.rfft if given(is_onesided, not is_complex) else np.fft.fft
    spectra = function(parts, norm="ortho" if is_normalized else None).swapaxes(-1, -2)
    return (
        spectra if given(gives_complex, is_complex) else np.stack([spectra.real, spectra.imag], -1)
    )


def from_short_time(
    spectra: Array,
    size: int,
    frames: tuple[int | None, int | None, Array | None],
    is_centred: bool,
    is_normalized: bool,
    length: int | None,
    gives_complex: bool,
) -> Array:
    """The least-squares overlap-add."""
    hop, window = _framing(size, *frames)
    require(not np.iscomplexobj(window))
    function = np.fft.ifft if gives_complex else np.fft.irfft
    parts = function(
        finite(spectra).swapaxes(-1, -2), size, norm="ortho" if is_normalized else None
    )
    places = np.add.outer(hop * np.arange(parts.shape[-2]), np.arange(size))
    signal, envelope = (
        np.zeros((*parts.shape[:-2], places.max() + 1), parts.dtype),
        np.zeros(places.max() + 1),
    )
    np.add.at(signal, (..., places), parts * window)
    np.add.at(envelope, places, np.broadcast_to(window**2, places.shape))
    start = size // 2 * is_centred
    length = given(length, len(envelope) - 2 * start)
    signal = (signal / envelope)[..., start : start + length]
    return np.pad(signal, [*[(0, 0)] * (signal.ndim - 1), (0, length - signal.shape[-1])])
