"""Times python-igraph's personalised PageRank.

usage: pagerank.py EDGES ROUNDS VIEWER...

EDGES has a pair of user numbers on each line. For each viewer this writes, as
little-endian doubles, the seconds of the fastest round and then every user's score.
A round is timed as stopwatch.go times ours.
"""
import struct
import sys
import time

import igraph

edges, rounds, *viewers = sys.argv[1:]
graph = igraph.Graph.Read_Edgelist(edges, directed=True)
for viewer in viewers:
    fastest = float("inf")
    for _ in range(int(rounds)):
        start, used = time.perf_counter(), time.process_time()
        scores = graph.personalized_pagerank(reset_vertices=[int(viewer)], damping=0.85)
        fastest = min(fastest, time.perf_counter() - start, time.process_time() - used)
    sys.stdout.buffer.write(struct.pack(f"<{1 + len(scores)}d", fastest, *scores))
