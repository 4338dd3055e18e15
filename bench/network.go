package main

// A network is one of the inputs that the comparisons run on.
type network struct {
	name, title string
	file        string // in networks/ of the data folder; empty for the generated town
}

func knownNetworks() []*network {
	return []*network{
		{name: "alpha", title: "Bitcoin Alpha", file: "soc-sign-bitcoinalpha.csv"},
		{name: "wiki", title: "wiki-Vote", file: "wiki-Vote.txt"},
		{name: "epinions", title: "Epinions", file: "soc-sign-epinions.txt.gz"},
		{name: "town", title: "large town"},
	}
}
