package heading

import (
	"slices"
	"strings"
	"sync"
)

// A Class is a set of things that a word can mean in a heading.
type Class uint16

// The classes.
const (
	// From and To are the words for the ends of an edge.
	From Class = 1 << iota
	To
	// Person is somebody who could be at either end, or a member of an event.
	Person
	Event
	// Identifier says in what form somebody or something is named.
	Identifier
	Weight
	Time
	// Count is a number that is neither a name nor a yes or no.
	Count
	// Property describes somebody or something, and names nobody.
	Property
	// Edge is a word for the row itself.
	Edge
	// Sign says that a value tells trust from distrust.
	Sign
	// Judgement says so whatever the values are, where a Sign such as "friend" may also head names or kinds of trust.
	Judgement
	// Against says that a yes is no trust.
	Against
	// Drawing is about where or how a thing is drawn.
	Drawing
	Filler
)

// ends lists the words for the two ends that go together, the most usual first.
var ends = [][2]string{
	{"from", "to"},
	{"source src", "target tgt trg dst dest destination sink"},
	{"truster trustor", "trustee trusted trusts"},
	{"rater", "ratee rated"},
	{"follower", "followee followed following follows leader"},
	{"voter", "votee candidate"},
	{"sender giver donor payer", "receiver recipient payee taker"},
	{"ego", "alter"},
	{"who", "whom"},
	{"nominator respondent chooser", "nominee nominated chosen"},
	{"endorser voucher recommender referrer inviter", "endorsee endorsed vouchee recommended referred invitee invited"},
	{"signer certifier issuer", "signee signed certified"},
	{"reviewer evaluator assessor", "reviewee reviewed evaluatee evaluated assessed"},
	{"caller speaker", "callee called listener addressee"},
	{"citing citer", "cited"},
	{"origin orig", "destination dest"},
	{"von quelle origen origem", "nach ziel destino cible"},
	{"start", "end"},
	{"subject", "object"},
}

var wordsOfClass = map[Class]string{
	Person: `user users node nodes vertex vertices member members person people actor account profile contact lead attendee participant
		customer client guest student pupil employee staff manager supervisor boss colleague friend friends peer partner neighbor neighbour
		author coauthor character player agent individual entity parent child mentor mentee advisor adviser teacher buyer seller lender
		borrower owner subscriber registrant visitor volunteer patient other`,
	Event: `event events activity campaign session meeting occasion course workshop webinar seminar conference lecture talk mailing
		newsletter program programme project group team club class committee list segment`,
	Identifier: `id ids uid uuid guid key pubkey name names username nickname nick handle login screen display full label title email mail
		address no nr number code index idx identifier url`,
	Weight: `weight weights rating sign value score strength trust gewicht peso poids`,
	Time:   `time times timestamp datetime date unixtime ts epoch created updated modified added since when year month day week`,
	Count: `count counts cnt num total sum amount freq frequency stars calls messages emails interactions mentions likes retweets followers
		degree indegree outdegree duration distance length size volume quantity qty price cost tickets`,
	Property: `type kind category status state role relation relationship interaction note notes comment comments description text
		age gender sex city country region location department dept company organization organisation faction community cluster
		modularity pagerank centrality betweenness level rank layer wave round context topic direction directed undirected mutual
		reciprocal reciprocated phone zip first last surname birth birthday joined expires expiry timeset interval attribute attributes`,
	Edge:      `edge edges tie ties link links arc connection row record unnamed`,
	Sign:      `sign polarity sentiment valence stance opinion vote trust trusted trusts positive friend friendly tie accepted approved confirmed valid active`,
	Judgement: `sign polarity sentiment valence stance opinion vote verdict feeling attitude judgement judgment`,
	Against:   `distrust distrusts distrusted block blocks blocked mute mutes muted ban banned foe enemy hostile negative revoked deleted removed unfollowed absent cancelled canceled`,
	Drawing: `color colour width height shape style opacity pos position lat latitude lon lng long longitude angle labelangle curvature curve
		roundness rotation offset graphics viz layout selected hidden`,
	Filler: `of the is has by at on in or and for one two second left right int integer float double string str bool boolean long utc unix ms avg average mean related`,
}

var classes = sync.OnceValue(func() map[string]Class {
	classes := map[string]Class{}
	add := func(class Class, words string) {
		for word := range strings.FieldsSeq(words) {
			classes[word] |= class
		}
	}
	for class, words := range wordsOfClass {
		add(class, words)
	}
	for _, pair := range ends {
		add(From, pair[0])
		add(To, pair[1])
	}
	return classes
})

// ClassOf returns what a word in lower case can mean.
func ClassOf(word string) Class { return classes()[word] }

// An End is what a heading says about one end of an edge.
type End struct {
	// Side is From or To, or 0 if the heading names no end.
	Side Class
	// Family is the same for words that go together, and lower for the more usual.
	Family int
	// Rest is the other words.
	Rest Heading
}

// End finds the word for an end of an edge.
func (h Heading) End() End {
	for family, pair := range ends {
		for side, class := range []Class{From, To} {
			words := strings.Fields(pair[side])
			at := slices.IndexFunc(h, func(word string) bool { return slices.Contains(words, word) })
			if at < 0 {
				continue
			}
			rest := slices.Delete(slices.Clone(h), at, at+1)
			if at < len(rest) && rest[at] == "by" && class == To { // followed by
				return End{From, family, slices.Delete(rest, at, at+1)}
			}
			return End{class, family, rest}
		}
	}
	return End{}
}

// NamesUser reports whether the rest of the heading only says how the user is named, as in source_id and unlike source_age.
func (e End) NamesUser() bool { return e.Side != 0 && e.Rest.Only(Person|Identifier) }

// A Form is how a heading names somebody. The lower is the less likely to fit two people.
type Form int

// The forms.
const (
	Unstated Form = iota
	ByID
	ByAddress
	ByName
)

// Form returns how h names somebody.
func (h Heading) Form() Form {
	switch {
	case h.HasWord("id", "uid", "uuid", "guid", "key", "pubkey", "no", "nr", "number", "index", "idx", "code", "identifier"):
		return ByID
	case h.HasWord("email", "mail", "address", "username", "login", "handle", "screen", "url"):
		return ByAddress
	case h.Has(Identifier):
		return ByName
	}
	return Unstated
}

// givenNames are those that people use in examples, and that are no other words.
var givenNames = strings.Fields(`ada adam alex alice amy ann anna anne ben beth bob carl carlos carol charles charlie chris cy dan daniel dave david
	dee ed emily emma eric erin eve fay fred george gus hal harry heidi ivan james jane jim joe john jose judy kate kim laura lisa lucy mallory maria
	mary michael mike nina oscar paul peggy peter sam sara sarah steve sue tom trent victor walter wendy zoe`)

// HasGivenName reports whether one of the words is a common first name, which suggests a person and not a heading.
func (h Heading) HasGivenName() bool { return h.HasWord(givenNames...) }
