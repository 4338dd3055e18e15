"""Times python-igraph's communities or layout.

usage: web.py TIES ROUNDS leiden|layout ITERATIONS

TIES has a pair of user numbers on each line, each pair once. This writes, as little-endian
doubles, the processor seconds of the fastest round, and then each user's community, or x and y.
"""
import struct
import sys
import time

import igraph

ties, rounds, work, iterations = sys.argv[1:]
igraph.set_random_number_generator(None)  # its own, which is faster than Python's
graph = igraph.Graph.Read_Edgelist(ties, directed=False)
fastest = float("inf")
for _ in range(int(rounds)):
    start = time.process_time()
    if work == "leiden":
        found = graph.community_leiden("modularity", n_iterations=int(iterations))
    else:
        found = graph.layout_fruchterman_reingold(niter=int(iterations))
    fastest = min(fastest, time.process_time() - start)
numbers = found.membership if work == "leiden" else [x for point in found for x in point]
sys.stdout.buffer.write(struct.pack(f"<{1 + len(numbers)}d", fastest, *numbers))
