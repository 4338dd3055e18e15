package main

func trustComparisons() []comparison {
	return []comparison{
		{"load", "load a network and build every map, beside DuckDB", onEachNetwork((*bench).compareLoad)},
		{"dense", "load and explore 14 million follows, beside DuckDB's import", (*bench).compareDense},
		{"graphml", "read GraphML in process, beside python-igraph", onEachNetwork((*bench).compareGraphML)},
		{"acked", "5,000 changes, each acknowledged before the next, beside SQLite", onEachNetwork((*bench).compareAcknowledged)},
		{"stream", "a stream of 20,000 changes, beside SQLite committing every 1,000", onEachNetwork((*bench).compareStream)},
		{"top", "the top 50 of a map in process, beside SQLite's stored table", onEachNetwork((*bench).compareTop)},
		{"map", "map --limit 50 as a whole process, beside the same on the example", onEachNetwork((*bench).compareMapCommand)},
		{"celebrity", "acknowledging a celebrity's change, beside a hermit's", (*bench).compareCelebrity},
		{"wear", "start-up time and size after heavy use, beside a fresh load", (*bench).compareWear},
		{"commands", "every command on a town of 300,000, beside the same on a tenth of it", (*bench).compareCommands},
	}
}

func onEachNetwork(compare func(*bench, *network) error) func(*bench) error {
	return func(b *bench) error { return b.eachNetwork(func(n *network) error { return compare(b, n) }) }
}
