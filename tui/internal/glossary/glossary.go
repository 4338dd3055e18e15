// Package glossary defines, once, each word that bloomvine uses in a sense of its own.
// The help of a pane shows the terms that the pane uses, and docs/glossary.md is made from [Sections].
package glossary

// A Term is a word and its meaning, which starts with a capital and has no full stop at its end.
type Term struct {
	Word, Meaning string
	// Page is the page of the manual that says more, if there is one.
	Page string
}

// A Section is the terms of one subject.
type Section struct {
	Title string
	Terms []Term
}

// Sections has every term. Those that are written out here are used only in the manual.
var Sections = []Section{
	{"Trust", []Term{
		Statement, Weight, Context, Viewer, Friend, Trustmap, Follower, Voucher, Warning, Map, Depth, Stored, Cap, Chain, Community, Component,
		{"label", "What people call a user. Unlike a name, it need not be unique", "labels.md"},
	}},
	{"Ranking", []Term{
		Metric, Vouchers, PageRank, EigenTrust, Appleseed, Advogato, Predict, Fake, Fooled,
		{"AUC", "How often a method puts a true case above a false one: 0.5 is chance, and 1 is perfect", "predict.md"},
	}},
	{"The database", []Term{
		Job, Worker, Entry, Drift,
		{"acknowledged", "Safely on disk", "storage.md"},
		{"holder", "The process that has the database open. It runs the commands of other processes for them", "sharing.md"},
		{"fixture", "A built-in network", "commands.md#built-in-networks"},
	}},
	{"Filters", []Term{
		Key, Hash, Collision,
		{"bitset", "A row of bits, each with a number", ""},
		BloomFilter,
		{"passes", "A key passes a filter if all of the key's bits are set", ""},
		Fill, FalsePositive,
		{"rate", "The chance of a false positive. The target is the rate that you want", ""},
		FalseNegative, Undercount,
		{"key encoding", "How a key becomes the bytes that are hashed", "filter-sources.md#how-keys-became-bytes"},
	}},
	{"Relations", []Term{
		Relation,
		{"junction record", "A database record for one member in one event", ""},
		Index, Field,
		{"form", "A way to store a relation: junction records, an indexed or a hashed bitset, a filter or a list", "relations.md"},
	}},
}

// The words of a web of trust.
var (
	Statement = Term{"statement", "One user's trust or distrust of another. Other programs call it an edge", "trust.md#statements"}
	Weight    = Term{"weight", "How strong a statement is: above 0 for trust, and below 0 for distrust", ""}
	Context   = Term{"context", "A topic with a network of its own, such as #plumbing. Trust in one context says nothing about another", ""}
	Viewer    = Term{"viewer", "The user through whose eyes you look. Walking to a user makes them the viewer", ""}
	Friend    = Term{"friend", "Somebody whom the viewer trusts. A map lists friends as direct", ""}
	Trustmap  = Term{"trustmap", "The list of a user's friends", ""}
	Follower  = Term{"follower", "Somebody who trusts a user", ""}
	Voucher   = Term{"voucher", "A friend of the viewer who trusts the user in question", ""}
	Warning   = Term{"warning", "A friend of the viewer who distrusts the user in question. Warnings never change the order of a map", "trust.md#warnings"}
	Map       = Term{"computed map", "A viewer's friends, and then everyone whom a friend trusts, except those whom the viewer distrusts. Map, for short", "trust.md#the-computed-map"}
	Depth     = Term{"depth", "How far out a user is. Direct is a friend, indirect (depth 1) is a friend's friend, depth 2 is one step further, and so on", "trust.md#deeper-walks"}
	Stored    = Term{"stored", "A stored map is kept in the database, and updated at each change. An unbuilt one is counted each time it is read. Both are exact", "trust.md#stored-and-unbuilt-maps"}
	Cap       = Term{"cap", "The most friends that a user may have", ""}
	Chain     = Term{"chain", "A row of users in which each trusts the next. Independent chains share only their two ends", "trust.md#why"}
	Community = Term{"community", "A set of users who trust each other more often than they would by chance", "communities.md"}
	Component = Term{"component", "A part of the network that no trust joins to the rest, in either direction", ""}
)

// The words of ranking.
var (
	Metric     = Term{"metric", "A rule that gives every user a score, from who trusts whom", "metrics.md"}
	Vouchers   = Term{"vouchers", "The metric that counts how many of the viewer's friends trust a user", ""}
	PageRank   = Term{"pagerank", "A walker starts at the viewer, follows trust at random, and now and then starts again. A score is the share of the time spent at that user", ""}
	EigenTrust = Term{"eigentrust", "The walk of pagerank, but it starts again at users whom you have chosen, who are called pretrusted", ""}
	Appleseed  = Term{"appleseed", "The viewer pours out energy. Each user keeps a share, and passes on the rest to their friends", ""}
	Advogato   = Term{"advogato", "The viewer has a number of tickets, which flow along trust. Whoever gets one is accepted", ""}
	Predict    = Term{"predict", "A model, fitted to one network, of the chance that a statement would be trust and not distrust", "predict.md"}
	Fake       = Term{"fake", "An account that an attacker made. Making many, which vouch for each other, is called a Sybil attack", ""}
	Fooled     = Term{"fooled", "An honest user who trusts a fake", ""}
)

// The words of the queue.
var (
	Job    = Term{"job", "A note that a change has yet to be carried to the stored maps of its author's followers", "queue.md"}
	Worker = Term{"worker", "The part of the program that carries out jobs, in the background", ""}
	Entry  = Term{"entry", "One user in one list or map", ""}
	Drift  = Term{"drifted", "A stored map has drifted if it is wrong, and no job is left that would put it right. The verify command looks for such maps", ""}
)

// The words of bits and filters.
var (
	Key           = Term{"key", "A word, a name, a number or any other text that is put in a filter or looked up in it", ""}
	Hash          = Term{"hash", "A number that is worked out from a text, and picks a bit. The same text always gives the same number. A filter with three hashes sets three bits for each key", ""}
	Collision     = Term{"collision", "Two different texts pick the same bit", ""}
	BloomFilter   = Term{"Bloom filter", "A row of bits that stands for a set. Adding a key sets a few bits, picked by hashes. If any of a key's bits is clear, the key is surely absent; otherwise it is probably present", "filters.md#kinds"}
	Fill          = Term{"fill", "The share of the bits that are set", ""}
	FalsePositive = Term{"false positive", "A key that was never added looks present, because other keys have set all its bits", ""}
	FalseNegative = Term{"false negative", "A key that was added looks absent. Only removing keys can cause one", ""}
	Undercount    = Term{"undercount", "The share of new keys that looked present already, so that counting the new ones misses them", "filter-mathematics.md#two-measures-of-error"}
)

// The words of relations.
var (
	Relation = Term{"relation", "A record of which members took part in which events", "relations.md"}
	Index    = Term{"index", "A member's number, from 0. It is the place of their bit in every event", ""}
	Field    = Term{"text field", "One text on an event's own record, which holds all of the event's members as characters", "fields.md"}
)
