"""Erodes the map on its input, of the given width, and prints the milliseconds."""

import sys
from time import perf_counter

import fastscapelib as peer
import numpy

ROUNDS = 10


def erode(width: int, floats: bytes) -> float:
    """Routes, crosses the pits and cuts in each round, as we do."""
    first = 1e4 * numpy.frombuffer(floats, "f4").astype("f8").reshape(-1, width)
    first[0] = first[-1] = 0
    around, pole = peer.NodeStatus.LOOPED, peer.NodeStatus.FIXED_VALUE
    borders = peer.RasterBoundaryStatus([around, around, pole, pole])
    cells = peer.RasterGrid(list(first.shape), [4e7 / width, 4e7 / width], borders)
    routes = peer.FlowGraph(cells, [peer.SingleFlowRouter(), peer.MSTSinkResolver()])
    routes.base_levels = numpy.flatnonzero(first == 0).tolist()
    streams = peer.SPLEroder(routes, 5e-6, 0.5, 1, 1e-5)
    metres, drained = first.copy(), numpy.empty_like(first)

    started = perf_counter()
    for _ in range(ROUNDS):
        metres += 0.15 * (first - metres)
        routes.update_routes(metres)
        routes.accumulate(drained, 1.0)
        metres -= streams.erode(metres, drained, 1e5)
    return 1000 * (perf_counter() - started)


print(erode(int(sys.argv[1]), sys.stdin.buffer.read()))
