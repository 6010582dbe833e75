"""DINOv2-small, a pretrained vision transformer, from pixels to tokens in plain NumPy."""

import cv2
import numpy as np

from coursekit.arrays import Array
from coursekit.features.network_weights import load_network

PATCH = 14
"""The side of the squares into which the network cuts a picture, in pixels."""

TRAINED_GRID = 37
"""The largest pictures that it was trained on had this many patches each way."""

N_BLOCKS, N_HEADS, WIDTH = 12, 6, 384

# It was trained on pixels standardised by the means and deviations of ImageNet's channels.
_MEANS, _DEVIATIONS = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


def run_network(pictures: Array) -> Array:
    """Turn `(n, side, side, 3)` bytes into `(n, 1 + n_patches, 384)` tokens, class token first.

    `side` is a multiple of 14. Each of twelve blocks adds two corrections to every token: one
    gathered from the other tokens by attention, and one computed from that token alone.
    """
    weights = load_network()
    tokens = embed(pictures)
    for number in range(N_BLOCKS):
        block = f"encoder.layer.{number}"
        gathered = attention(layer_norm(tokens, f"{block}.norm1"), f"{block}.attention")
        tokens = tokens + weights[f"{block}.layer_scale1.lambda1"] * gathered

        hidden = gelu(linear(layer_norm(tokens, f"{block}.norm2"), f"{block}.mlp.fc1"))
        computed = linear(hidden, f"{block}.mlp.fc2")
        tokens = tokens + weights[f"{block}.layer_scale2.lambda1"] * computed
    return layer_norm(tokens, "layernorm")


def embed(pictures: Array) -> Array:
    """Return the first tokens: the class token, then one for each patch, row by row."""
    weights = load_network()
    n, grid = len(pictures), pictures.shape[1] // PATCH

    # Cut the picture into patches, and unroll each one channel by channel.
    pixels = standardise_pixels(pictures)
    patches = pixels.reshape(n, grid, PATCH, grid, PATCH, 3).transpose(0, 1, 3, 5, 2, 4)
    tokens = linear(patches.reshape(n, grid**2, -1), "embeddings.patch_embeddings.projection")

    # Add a learnt vector for each position, from a table that is resized to this grid.
    positions = weights["embeddings.position_embeddings"][0]
    table = positions[1:].T.reshape(WIDTH, TRAINED_GRID, TRAINED_GRID)
    resized = [cv2.resize(plane, (grid, grid), interpolation=cv2.INTER_CUBIC) for plane in table]
    tokens = tokens + np.reshape(resized, (WIDTH, -1)).T

    class_token = weights["embeddings.cls_token"] + positions[0]
    return np.concatenate([class_token.repeat(n, axis=0), tokens], axis=1)


def standardise_pixels(pictures: Array) -> Array:
    """Shift and scale RGB bytes as they were in training."""
    return ((pictures / 255 - _MEANS) / _DEVIATIONS).astype(np.float32)


def attention(tokens: Array, layer: str) -> Array:
    """Let each token take a weighted mean of all the tokens' values, once for each head."""
    n, n_tokens, _ = tokens.shape

    def in_heads(role: str) -> Array:
        projected = linear(tokens, f"{layer}.attention.{role}")
        return projected.reshape(n, n_tokens, N_HEADS, -1).swapaxes(1, 2)

    queries, keys, values = in_heads("query"), in_heads("key"), in_heads("value")
    scores = queries @ keys.swapaxes(2, 3) / keys.shape[-1] ** 0.5
    mixtures = softmax(scores) @ values
    return linear(mixtures.swapaxes(1, 2).reshape(tokens.shape), f"{layer}.output.dense")


def linear(tokens: Array, layer: str) -> Array:
    """Multiply each token by the layer's matrix, and add its bias."""
    weights = load_network()
    matrix = weights[f"{layer}.weight"]
    # One long table multiplies more quickly than a short one for each picture.
    rows = tokens.reshape(-1, tokens.shape[-1]) @ matrix.reshape(len(matrix), -1).T
    return rows.reshape(*tokens.shape[:-1], -1) + weights[f"{layer}.bias"]


def layer_norm(tokens: Array, layer: str) -> Array:
    """Give each token mean 0 and variance 1, and then the layer's own scale and offset."""
    weights = load_network()
    centred = tokens - tokens.mean(axis=-1, keepdims=True)
    deviation = np.sqrt(np.mean(centred**2, axis=-1, keepdims=True) + 1e-6)
    return centred / deviation * weights[f"{layer}.weight"] + weights[f"{layer}.bias"]


def softmax(scores: Array) -> Array:
    """Turn each row of scores into positive weights that add up to 1."""
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def gelu(x: Array) -> Array:
    """A smooth max(0, x). This tanh form is within 0.001 of the exact one, and quicker."""
    return 0.5 * x * (1 + np.tanh(x * (0.7978846 + 0.0356774 * x * x)))
