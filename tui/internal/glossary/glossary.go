// Package glossary defines each word that the screens use in a sense of their own, once, for the help of every pane that has it.
package glossary

// A Term is a word and its meaning, which is a phrase with a capital and no full stop.
type Term struct{ Word, Meaning string }

// The words of a web of trust.
var (
	Context   = Term{"context", "A topic with a network of its own, written after #. Trust in one context says nothing about another"}
	Statement = Term{"statement", "One user's trust or distrust of another"}
	Weight    = Term{"weight", "How strong a statement is: above 0 for trust, and below 0 for distrust"}
	Viewer    = Term{"viewer", "The user through whose eyes you look. Walking to a user makes them the viewer"}
	Friend    = Term{"friend", "Somebody whom the viewer trusts. A map lists friends as direct"}
	Follower  = Term{"follower", "Somebody who trusts a user"}
	Trustmap  = Term{"trustmap", "The list of a user's friends"}
	Map       = Term{"computed map", "A viewer's friends, and then everyone whom a friend trusts, except those whom the viewer distrusts. Map, for short"}
	Voucher   = Term{"voucher", "A friend of the viewer who trusts the user in question"}
	Warning   = Term{"warning", "A friend of the viewer distrusts the user in question. Warnings never change the order"}
	Depth     = Term{"depth", "How far out a user is. Direct is a friend, indirect is a friend's friend, depth 2 is one step further, and so on"}
	Chain     = Term{"chain", "A row of users in which each trusts the next"}
	Stored    = Term{"stored", "The map is kept in the database, and updated at each change. One that is not built is counted each time it is read. Both are exact"}
	Community = Term{"community", "A set of users who trust each other more often than chance would have it"}
	Component = Term{"component", "A part of the network that no trust joins to the rest, in either direction"}
)

// The words of the queue.
var (
	Job    = Term{"job", "A note that a change has yet to be carried to the stored maps of its author's followers"}
	Worker = Term{"worker", "The part of the program that carries out jobs, in the background"}
	Entry  = Term{"entry", "One user in one list or map"}
	Cap    = Term{"cap", "The most friends that a user may have"}
	Drift  = Term{"drifted", "A stored map is wrong, and no job is left that would put it right"}
)

// The words of ranking.
var (
	Metric     = Term{"metric", "A rule that gives every user a score, from who trusts whom"}
	Vouchers   = Term{"vouchers", "The metric that counts how many of the viewer's friends trust a user"}
	PageRank   = Term{"pagerank", "A walker starts at the viewer, follows trust at random, and now and then starts again. A score is the share of the time spent at that user"}
	EigenTrust = Term{"eigentrust", "The same walk, which starts again at users whom you have pretrusted"}
	Appleseed  = Term{"appleseed", "The viewer pours out energy. Each user keeps a share, and passes on the rest to their friends"}
	Advogato   = Term{"advogato", "The viewer has a number of tickets, which flow along trust. Whoever gets one is accepted"}
	Predict    = Term{"predict", "A model, fitted to this network, of the chance that a statement would be trust and not distrust"}
	Fake       = Term{"fake", "An account that an attacker made. Making many is called a Sybil attack"}
	Fooled     = Term{"fooled", "An honest user who trusts a fake"}
)

// The words of bits and filters.
var (
	Key           = Term{"key", "A word, a name or any other text that is put in a filter or looked up in it"}
	Hash          = Term{"hash", "A number worked out from a text. The same text always gives the same number, which picks a bit"}
	BloomFilter   = Term{"Bloom filter", "A row of bits that stands for a set. Adding sets a few bits, picked by hashes. If any of those is clear, the item is surely absent; otherwise it is probably present"}
	Fill          = Term{"fill", "The share of the bits that are set"}
	FalsePositive = Term{"false positive", "Something that was never added looks present, because others have set all its bits"}
	FalseNegative = Term{"false negative", "Something that was added looks absent. Only removing keys can cause one"}
	Collision     = Term{"collision", "Two different texts pick the same bit"}
)

// The words of relations.
var (
	Relation = Term{"relation", "A record of which members took part in which events"}
	Index    = Term{"index", "A member's number, from 0. It is the place of their bit in every event"}
	Field    = Term{"text field", "A box of text on the event's own record, which can hold the bits as characters"}
)
