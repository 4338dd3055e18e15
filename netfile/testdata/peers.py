"""peers.py write FOLDER: writes one network with networkx, igraph and scipy, in each format that they have.
peers.py read FILE...: prints the edges that networkx finds in each of our exports."""
import gzip
import json
import sys

import igraph
import networkx as nx
import scipy.io

EDGES = [("Ann Ash", 'O"Neil', 2.0), ('O"Neil', "José & co", -1.5), ("José & co", "Ann Ash", 1e-07), ("Ann Ash", "dee", 3.0)]


def write(folder):
    g = nx.DiGraph()
    for source, target, weight in EDGES:
        g.add_edge(source, target, weight=weight, color="red, or so")
    nx.set_node_attributes(g, float("nan"), "age")
    nx.write_edgelist(g, f"{folder}/networkx.edgelist", delimiter="\t")
    nx.write_weighted_edgelist(g, f"{folder}/networkx.csv.bz2", delimiter=",")
    nx.write_gml(g, f"{folder}/networkx.gml")
    nx.write_graphml(g, f"{folder}/networkx.graphml")
    nx.write_gexf(g, f"{folder}/networkx.gexf")
    nx.write_pajek(g, f"{folder}/networkx.net")
    for name, data in ("node-link", nx.node_link_data(g)), ("cytoscape", nx.cytoscape_data(g)):
        with gzip.open(f"{folder}/{name}.json.gz", "wt") as out:
            json.dump(data, out)

    other = igraph.Graph.TupleList(EDGES, directed=True, weights=True)
    other.write_graphml(f"{folder}/igraph.graphml")
    other.write_dot(f"{folder}/igraph.dot")
    other.vs["label"] = other.vs["name"]
    other.vs["id"] = other.vs["name"]
    other.write_pajek(f"{folder}/igraph.net")

    with open(f"{folder}/names", "w", encoding="utf-8") as out:
        out.write("\n".join(g))
    matrix = scipy.sparse.coo_matrix(nx.to_numpy_array(g))
    scipy.io.mmwrite(f"{folder}/sparse.mtx", matrix)
    scipy.io.mmwrite(f"{folder}/dense.mtx", matrix.toarray())


def read(path):
    if path.endswith(".graphml"):
        return [nx.read_graphml(path)]
    with open(path, encoding="utf-8") as source:
        data = json.load(source)
    # Up to version 3.5 networkx looks under "links", and from 3.6 under "edges".
    return [nx.node_link_graph({**data, "links": data[key], "edges": data[key]}) for key in ("links", "edges")]


if sys.argv[1] == "write":
    write(sys.argv[2])
else:
    for path in sys.argv[2:]:
        for graph in read(path):
            print(sorted(graph.edges(data="weight")) == sorted(EDGES))
