"""The tiles in a map's layers, whichever way they are encoded."""

import base64
import sys
import zlib
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from model.core.errors import Refused
from model.files.disk import MAX_BYTES
from model.files.tiled.schema import TILE_BITS, Chunk, Layer, Offset, flatten_layers
from model.games.duel.hexes import Fields

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Gids = NDArray[np.uint32]


@dataclass(frozen=True)
class TileBlock:
    """The decoded tiles of a layer, or of one chunk of a layer."""

    corner: tuple[int, int]
    gids: Gids  # by row and column; 0 is empty
    layer: Layer
    offset: Offset

    @property
    def cells(self) -> Fields:
        """The column and row of each tile."""
        return np.argwhere(self.gids)[:, ::-1] + self.corner

    @property
    def tiles(self) -> Gids:
        """The number of each tile, in the order of `cells`."""
        return np.asarray(self.gids[self.gids != 0])


def tile_blocks(layers: list[Layer]) -> list[TileBlock]:
    """Decode the tile layers from the bottom up, and return the blocks that are not empty."""
    blocks, bytes_left = [], MAX_BYTES
    for layer, offset in flatten_layers(layers):
        if layer.type != "tilelayer":
            continue
        whole = Chunk(0, 0, layer.width, layer.height, layer.data or "")
        for chunk in layer.chunks or ([] if layer.data is None else [whole]):
            bytes_left -= 4 * chunk.width * chunk.height
            if bytes_left < 0:
                raise Refused(f"its layers unpack to more than the limit of {MAX_BYTES >> 20} MB")
            try:
                gids = _decode(layer, chunk) & np.uint32(TILE_BITS)
            except Refused as error:
                raise Refused(f"the layer {layer.name!r:.40} {error}") from None
            if gids.any():
                rows = gids.reshape(chunk.height, chunk.width)
                blocks.append(TileBlock((chunk.x, chunk.y), rows, layer, offset))
    return blocks


def _decode(layer: Layer, chunk: Chunk) -> Gids:
    count = chunk.width * chunk.height
    if isinstance(chunk.data, list):
        gids = np.array(chunk.data, np.uint32)
    elif layer.encoding == "csv":
        gids = _from_csv(chunk.data, count)
    elif layer.encoding == "base64":
        gids = _from_base64(chunk.data, layer.compression, count)
    else:
        raise Refused(f"has the unknown encoding {layer.encoding!r:.40}")
    if len(gids) != count:
        found = "more" if len(gids) > count else f"only {len(gids)}"
        raise Refused(f"should have {chunk.width}×{chunk.height} cells, but has {found}")
    return gids


def _from_csv(text: str, count: int) -> Gids:
    numbers = text.replace(",", " ").split(None, count + 1)[: count + 1]
    for number in numbers:
        if not (number.isdecimal() and len(number) <= 10 and int(number) < 2**32):
            raise Refused(f"has {number!r:.40} where the number of a tile belongs")
    return np.array(list(map(int, numbers)), np.uint32)


def _from_base64(text: str, compression: str, count: int) -> Gids:
    max_bytes = 4 * count + 4  # enough to notice too many, and no more
    try:
        data = base64.b64decode("".join(text.split()), validate=True)
        if compression:
            if compression not in ("zlib", "gzip", "zstd"):
                raise Refused(f"has the unknown compression {compression!r:.40}")
            either_header = zlib.MAX_WBITS + 32
            unpacker = (
                zstd.ZstdDecompressor()
                if compression == "zstd"
                else zlib.decompressobj(either_header)
            )
            data = unpacker.decompress(data, max_bytes)
            if len(data) < max_bytes and not unpacker.eof:
                raise Refused("is cut short")
        return np.frombuffer(data, "<u4")
    except (ValueError, zlib.error, zstd.ZstdError) as error:
        raise Refused(f"has damaged data ({error!s:.100})") from None
